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
            - name: THRONG_STORE_MYSQL
              valueFrom: {secretKeyRef: {name: throng, key: mysql-url}}
            - name: THRONG_STORE_REDIS
              valueFrom: {secretKeyRef: {name: throng, key: redis-url}}
