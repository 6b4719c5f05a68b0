apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:51Z'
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
    time: '2027-01-01T04:28:51Z'
  name: fleet-local
  resourceVersion: '761'
  uid: 17819ac0-787b-49ba-b0ed-693db73d9e3d
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
