apiVersion: apps/v1
kind: Deployment
metadata:
  name: rancher
  namespace: cattle-system
  uid: 56d2b1d8-368a-4f4f-b036-725cf92e72f4
  generation: 1
  creationTimestamp: '2026-12-31T22:17:42Z'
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
