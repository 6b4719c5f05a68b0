apiVersion: apps/v1
kind: Deployment
metadata:
  name: fleet-controller
  namespace: cattle-fleet-system
  uid: 87669b32-5e8e-4f08-9f54-743655801474
  generation: 1
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:03Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: fleet
  strategy:
    type: RollingUpdate
  template:
    spec:
      nodeName: management
      containers:
      - name: fleet
        image: fleet:sandbox
status:
  availableReplicas: 1
  readyReplicas: 1
