apiVersion: apps/v1
kind: Deployment
metadata:
  name: rancher-turtles-controller-manager
  namespace: cattle-turtles-system
  uid: b44b52aa-cc7a-49fd-b7af-089be1116f6d
  generation: 1
  creationTimestamp: '2027-01-01T04:28:21Z'
  managedFields:
  - time: '2027-01-01T04:28:21Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: turtles
  strategy:
    type: RollingUpdate
  template:
    spec:
      nodeName: management
      containers:
      - name: turtles
        image: turtles:sandbox
        args:
        - --feature-gates=use-caapf=false
status:
  availableReplicas: 1
  readyReplicas: 1
