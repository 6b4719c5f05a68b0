apiVersion: apps/v1
kind: Deployment
metadata:
  name: caapf-controller-manager
  namespace: fleet-addon-system
  uid: 7b48541a-797a-4787-8988-e86452818226
  generation: 1
  creationTimestamp: '2026-12-31T22:17:42Z'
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
