apiVersion: apps/v1
kind: Deployment
metadata:
  name: rancher-turtles-controller-manager
  namespace: cattle-turtles-system
  uid: adc32556-f65a-4482-9186-cb50d4f19d09
  generation: 1
  creationTimestamp: '2026-12-31T22:39:26Z'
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
