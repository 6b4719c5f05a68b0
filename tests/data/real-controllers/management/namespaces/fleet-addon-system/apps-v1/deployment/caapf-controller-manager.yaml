apiVersion: apps/v1
kind: Deployment
metadata:
  name: caapf-controller-manager
  namespace: fleet-addon-system
  uid: e9544a79-58e7-44cc-a759-71f5896d1c2d
  generation: 1
  creationTimestamp: '2026-12-31T22:39:26Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: caapf
  strategy:
    type: RollingUpdate
  template:
    spec:
      nodeName: management
      containers:
      - name: caapf
        image: caapf:sandbox
status:
  availableReplicas: 1
  readyReplicas: 1
