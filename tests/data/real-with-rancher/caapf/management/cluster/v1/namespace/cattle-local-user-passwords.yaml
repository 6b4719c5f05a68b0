apiVersion: v1
kind: Namespace
metadata:
  name: cattle-local-user-passwords
  uid: 6843c4a0-143d-4d74-8991-24455d654b93
  labels:
    kubernetes.io/metadata.name: cattle-local-user-passwords
  creationTimestamp: '2027-01-01T05:00:27Z'
  managedFields:
  - time: '2027-01-01T05:00:27Z'
status: {}
