apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:55Z'
  labels:
    kubernetes.io/metadata.name: c-z925d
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
    time: '2027-01-01T04:28:55Z'
  name: c-z925d
  resourceVersion: '788'
  uid: 223360eb-1fdc-4e33-a0f6-a4ea1b7f7e2e
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
