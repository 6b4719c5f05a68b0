apiVersion: apps/v1
kind: Deployment
metadata:
  name: capi-controller-manager
  namespace: capi-system
  uid: 78ad9b75-3a46-4f25-84a6-b424ab90ccd2
  generation: 1
  creationTimestamp: '2026-12-31T22:39:26Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: capi
  strategy:
    type: RollingUpdate
  template:
    spec:
      nodeName: management
      containers:
      - name: capi
        image: capi:sandbox
status:
  availableReplicas: 1
  readyReplicas: 1
