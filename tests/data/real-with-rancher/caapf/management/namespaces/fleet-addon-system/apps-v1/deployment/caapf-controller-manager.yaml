apiVersion: apps/v1
kind: Deployment
metadata:
  name: caapf-controller-manager
  namespace: fleet-addon-system
  uid: 1aa9e220-8b49-4e8f-82e1-a9bd8bd2c14a
  generation: 1
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:03Z'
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
