# A ticket is good at one gate, so each has an address of its own: gate-N.GATE_DOMAIN must resolve
# to the Service gate-N. One more replica needs one more Service.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: gate
spec:
  replicas: 2
  serviceName: gate
  podManagementPolicy: Parallel
  minReadySeconds: 15
  selector:
    matchLabels: {role: gate}
  template:
    metadata:
      labels: {role: gate}
    spec:
      containers:
        - name: server
          command: [throng-gate, --name, "%h"]
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - {name: THRONG_GATE_BIND, value: 0.0.0.0}
            - {name: THRONG_GATE_ADVERTISE, value: "$(POD_NAME).$(GATE_DOMAIN):7003"}
          resources:
            requests: {cpu: "1", memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: gate-0
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  # A gate is not ready while world restarts, but its players play on.
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: gate-0}
  ports:
    - {name: clients, port: 7003}
---
apiVersion: v1
kind: Service
metadata:
  name: gate-1
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: gate-1}
  ports:
    - {name: clients, port: 7003}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gate
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {role: gate}
