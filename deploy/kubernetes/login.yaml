apiVersion: apps/v1
kind: Deployment
metadata:
  name: login
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {role: login}
  template:
    metadata:
      labels: {role: login}
    spec:
      containers:
        - name: server
          command: [throng-login, --name, "%h"]
          env:
            - {name: THRONG_LOGIN_BIND, value: 0.0.0.0}
          lifecycle:
            # Time for the load balancer to stop sending clients here.
            preStop:
              exec: {command: [sleep, "10"]}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: login
spec:
  type: LoadBalancer
  # Keeps clients' own addresses, which the limits go by.
  externalTrafficPolicy: Local
  selector: {role: login}
  ports:
    - {name: clients, port: 7000}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: login
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {role: login}
