apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:31Z'
  labels:
    kubernetes.io/metadata.name: c-jhsbv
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
    time: '2027-01-01T05:00:31Z'
  name: c-jhsbv
  resourceVersion: '909'
  uid: d901245b-72a5-4038-86b1-cf0f2b08659e
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
