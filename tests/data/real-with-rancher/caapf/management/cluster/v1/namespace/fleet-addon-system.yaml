apiVersion: v1
kind: Namespace
metadata:
  name: fleet-addon-system
  uid: 06f6f310-9f34-4bcb-984c-9da2b6fe692f
  labels:
    kubernetes.io/metadata.name: fleet-addon-system
  creationTimestamp: '2027-01-01T05:00:03Z'
status: {}
