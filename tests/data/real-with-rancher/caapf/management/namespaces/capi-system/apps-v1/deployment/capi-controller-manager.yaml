apiVersion: apps/v1
kind: Deployment
metadata:
  name: capi-controller-manager
  namespace: capi-system
  uid: ee20ed23-6c84-440b-abc1-1972f6a84a96
  generation: 1
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:03Z'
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
