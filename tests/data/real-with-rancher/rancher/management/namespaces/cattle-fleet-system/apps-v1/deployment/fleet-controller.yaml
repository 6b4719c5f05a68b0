apiVersion: apps/v1
kind: Deployment
metadata:
  name: fleet-controller
  namespace: cattle-fleet-system
  uid: 1fe2806e-43ee-42a1-b87d-8df780da1cfb
  generation: 1
  creationTimestamp: '2027-01-01T04:28:21Z'
  managedFields:
  - time: '2027-01-01T04:28:21Z'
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
