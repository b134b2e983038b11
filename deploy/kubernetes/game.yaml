apiVersion: apps/v1
kind: Deployment
metadata:
  name: game
spec:
  replicas: 2
  # A new game is ready before an old one hands its players over.
  minReadySeconds: 10
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {role: game}
  template:
    metadata:
      labels: {role: game}
    spec:
      # SIGTERM starts the drain. This covers it and the last save.
      terminationGracePeriodSeconds: 95
      containers:
        - name: server
          command: [throng-game, --name, "%h"]
          env:
            - {name: THRONG_GAME_BIND, value: 0.0.0.0}
            - {name: THRONG_GAME_DRAIN_SECONDS, value: "60"}
            - {name: THRONG_GAME_STOP_SECONDS, value: "25"}
          resources:
            requests: {cpu: "1", memory: 512Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: game
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {role: game}
