apiVersion: v1
kind: Namespace
metadata:
  name: c-z925d
  uid: 223360eb-1fdc-4e33-a0f6-a4ea1b7f7e2e
  labels:
    kubernetes.io/metadata.name: c-z925d
  creationTimestamp: '2027-01-01T04:28:55Z'
  managedFields:
  - time: '2027-01-01T04:28:55Z'
status: {}
