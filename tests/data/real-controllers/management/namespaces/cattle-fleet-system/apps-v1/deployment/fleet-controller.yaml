apiVersion: apps/v1
kind: Deployment
metadata:
  name: fleet-controller
  namespace: cattle-fleet-system
  uid: 71c7c87f-3111-4feb-a827-f1b2d460da9e
  generation: 1
  creationTimestamp: '2026-12-31T22:39:26Z'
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
