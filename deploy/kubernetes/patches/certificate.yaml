apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: server
          env:
            - {name: THRONG_TLS_CERTIFICATE, value: /srv/throng/tls/tls.crt}
            - {name: THRONG_TLS_KEY, value: /srv/throng/tls/tls.key}
          volumeMounts:
            - {name: certificate, mountPath: /srv/throng/tls, readOnly: true}
      volumes:
        - name: certificate
          secret: {secretName: throng-tls, defaultMode: 0440}
