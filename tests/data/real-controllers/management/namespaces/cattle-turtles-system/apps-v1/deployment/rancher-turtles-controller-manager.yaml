apiVersion: apps/v1
kind: Deployment
metadata:
  name: rancher-turtles-controller-manager
  namespace: cattle-turtles-system
  uid: e763039d-ee98-499b-a6ac-d7404361965b
  generation: 1
  creationTimestamp: '2026-12-31T22:17:42Z'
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
