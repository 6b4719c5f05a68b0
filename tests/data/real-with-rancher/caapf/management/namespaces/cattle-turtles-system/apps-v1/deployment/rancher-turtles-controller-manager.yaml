apiVersion: apps/v1
kind: Deployment
metadata:
  name: rancher-turtles-controller-manager
  namespace: cattle-turtles-system
  uid: 8cde8047-2cf1-4f64-bd84-f6a53f4717d6
  generation: 1
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:03Z'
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
        - --feature-gates=use-caapf=true
status:
  availableReplicas: 1
  readyReplicas: 1
