apiVersion: apps/v1
kind: Deployment
metadata:
  name: fleet-controller
  namespace: cattle-fleet-system
  uid: a310452a-330d-418c-996f-6570d76cffdd
  generation: 1
  creationTimestamp: '2026-12-31T22:17:42Z'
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
