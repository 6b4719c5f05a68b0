apiVersion: apps/v1
kind: Deployment
metadata:
  name: rancher
  namespace: cattle-system
  uid: eb2db0b3-8b5c-42b3-a85b-4bd9f54107d6
  generation: 1
  creationTimestamp: '2027-01-01T04:28:22Z'
  managedFields:
  - time: '2027-01-01T04:28:22Z'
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
