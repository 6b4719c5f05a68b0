apiVersion: apps/v1
kind: Deployment
metadata:
  name: coredns
  namespace: kube-system
  uid: 25c3e6c4-cd72-4560-910b-f1a19c9d9f8f
  generation: 1
  creationTimestamp: '2026-12-31T22:17:42Z'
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
