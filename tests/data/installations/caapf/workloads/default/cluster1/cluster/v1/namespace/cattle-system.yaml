apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:46Z'
  labels:
    kubernetes.io/metadata.name: cattle-system
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: turtles
    operation: Update
    time: '2027-01-01T05:00:46Z'
  name: cattle-system
  resourceVersion: '1109'
  uid: fac4a579-5d57-492a-a1f5-2b12a0b4ed81
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
