# Anyone may reach the client ports, the cluster's pods the metrics, and only Throng the rest.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: throng
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: throng}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: 7000
        - port: 7003
    - from:
        - namespaceSelector: {}
      ports:
        - port: 9100
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: throng}
