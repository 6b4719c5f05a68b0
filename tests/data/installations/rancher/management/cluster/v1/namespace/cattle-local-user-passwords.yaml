apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:51Z'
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
    time: '2027-01-01T04:28:51Z'
  name: cattle-local-user-passwords
  resourceVersion: '767'
  uid: 03c5b146-5f83-4223-bb0a-928d3e9e2433
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
