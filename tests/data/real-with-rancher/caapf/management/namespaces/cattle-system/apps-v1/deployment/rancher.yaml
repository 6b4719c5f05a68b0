apiVersion: apps/v1
kind: Deployment
metadata:
  name: rancher
  namespace: cattle-system
  uid: d04601a7-788c-4215-9023-3050141980db
  generation: 1
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:03Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: rancher
  strategy:
    type: RollingUpdate
  template:
    spec:
      nodeName: management
      containers:
      - name: rancher
        image: rancher:sandbox
status:
  availableReplicas: 1
  readyReplicas: 1
