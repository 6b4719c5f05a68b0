apiVersion: apps/v1
kind: Deployment
metadata:
  name: rancher
  namespace: cattle-system
  uid: d285841b-3ee6-49cc-b62a-61da981af17c
  generation: 1
  creationTimestamp: '2026-12-31T22:39:26Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: rancher
  strategy:
    type: RollingUpdate
  template:
    spec:
      nodeName: management
      containers:
      - name: rancher
        image: rancher:sandbox
status:
  availableReplicas: 1
  readyReplicas: 1
