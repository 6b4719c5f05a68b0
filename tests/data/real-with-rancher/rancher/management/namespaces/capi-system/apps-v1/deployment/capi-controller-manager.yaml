apiVersion: apps/v1
kind: Deployment
metadata:
  name: capi-controller-manager
  namespace: capi-system
  uid: 90f65269-25bb-4785-9e9a-f85129f9d6ba
  generation: 1
  creationTimestamp: '2027-01-01T04:28:21Z'
  managedFields:
  - time: '2027-01-01T04:28:21Z'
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
