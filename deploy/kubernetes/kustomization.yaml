# One realm, on a MySQL and a Redis of your own. docs/kubernetes.md names the two Secrets that it
# needs, and shows the overlay that sets the image and the domain.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - world.yaml
  - login.yaml
  - gate.yaml
  - game.yaml
  - network-policy.yaml

labels:
  - pairs: {app.kubernetes.io/name: throng}
    includeSelectors: true

configMapGenerator:
  - name: settings
    literals:
      - GATE_DOMAIN=play.example.com
      - THRONG_LOG_FORMAT=json
      - THRONG_METRICS_BIND=0.0.0.0
      - THRONG_METRICS_PORT=9100
      - THRONG_WORLD_HOST=world

patches:
  - path: patches/every-server.yaml
    target: {kind: Deployment|StatefulSet}
  - path: patches/stores.yaml
    target: {kind: Deployment}
  - path: patches/certificate.yaml
    target: {kind: Deployment|StatefulSet, name: login|gate}
