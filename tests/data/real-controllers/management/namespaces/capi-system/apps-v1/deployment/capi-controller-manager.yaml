apiVersion: apps/v1
kind: Deployment
metadata:
  name: capi-controller-manager
  namespace: capi-system
  uid: 122cba5a-6513-4869-a733-d90867fd71f8
  generation: 1
  creationTimestamp: '2026-12-31T22:17:42Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: capi
  strategy:
    type: RollingUpdate
  template:
    spec:
      nodeName: management
      containers:
      - name: capi
        image: capi:sandbox
status:
  availableReplicas: 1
  readyReplicas: 1
