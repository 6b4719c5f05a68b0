apiVersion: apps/v1
kind: Deployment
metadata:
  name: coredns
  namespace: kube-system
  uid: a5d62f66-132d-4eaf-9edf-5ffdf63173eb
  generation: 1
  creationTimestamp: '2026-12-31T22:39:27Z'
  annotations: {}
spec:
  replicas: 1
  selector:
    matchLabels:
      k8s-app: coredns
  strategy:
    type: RollingUpdate
  template:
    spec:
      containers:
      - name: coredns
        image: coredns
status:
  observedGeneration: 1
  availableReplicas: 1
  readyReplicas: 1
