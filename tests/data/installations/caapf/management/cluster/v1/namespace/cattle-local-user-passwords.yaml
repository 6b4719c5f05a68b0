apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:27Z'
  labels:
    kubernetes.io/metadata.name: cattle-local-user-passwords
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: kubectl-create
    operation: Update
    time: '2027-01-01T05:00:27Z'
  name: cattle-local-user-passwords
  resourceVersion: '747'
  uid: 6843c4a0-143d-4d74-8991-24455d654b93
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
