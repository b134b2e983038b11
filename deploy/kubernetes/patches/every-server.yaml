apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9100"
    spec:
      automountServiceAccountToken: false
      # A Service named throng-gate would otherwise set THRONG_GATE_PORT.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: throng
          envFrom:
            - configMapRef: {name: settings}
          env:
            - name: THRONG_CLUSTER_SECRET
              valueFrom: {secretKeyRef: {name: throng, key: cluster}}
            - name: THRONG_LOGIN_TOKEN_SECRET
              valueFrom: {secretKeyRef: {name: throng, key: token}}
            - name: THRONG_GM_KEY
              valueFrom: {secretKeyRef: {name: throng, key: gm}}
          ports:
            - {name: metrics, containerPort: 9100}
          startupProbe:
            httpGet: {path: /live, port: metrics}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /live, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /ready, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 2
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
