apiVersion: apps/v1
kind: Deployment
metadata:
  name: world
spec:
  # A realm has one world, and play goes on while it restarts.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {role: world}
  template:
    metadata:
      labels: {role: world}
    spec:
      containers:
        - name: server
          command: [throng-world]
          env:
            - {name: THRONG_WORLD_BIND, value: 0.0.0.0}
            # Reached with `kubectl exec` or `kubectl port-forward`.
            - {name: THRONG_GM_BIND, value: 127.0.0.1}
          resources:
            requests: {cpu: 250m, memory: 128Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: world
spec:
  selector: {role: world}
  # It becomes ready by hearing from the games.
  publishNotReadyAddresses: true
  ports:
    - {name: cluster, port: 7001}
