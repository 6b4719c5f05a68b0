apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:27Z'
  labels:
    kubernetes.io/metadata.name: fleet-local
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
  name: fleet-local
  resourceVersion: '741'
  uid: 342b7f5c-8b37-441e-8ac6-b334bc46f956
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
