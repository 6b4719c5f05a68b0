apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:51Z'
  labels:
    kubernetes.io/metadata.name: cattle-global-data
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
  name: cattle-global-data
  resourceVersion: '764'
  uid: db05912a-8549-498e-b16c-c0659f8b2c06
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
