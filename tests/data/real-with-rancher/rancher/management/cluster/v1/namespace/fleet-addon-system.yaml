apiVersion: v1
kind: Namespace
metadata:
  name: fleet-addon-system
  uid: 25da3719-f55e-4454-b4ba-1fa123f991b5
  labels:
    kubernetes.io/metadata.name: fleet-addon-system
  creationTimestamp: '2027-01-01T04:28:21Z'
status: {}
