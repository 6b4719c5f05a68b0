apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:29:11Z'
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
    time: '2027-01-01T04:29:11Z'
  name: cattle-system
  resourceVersion: '805'
  uid: 30cacdb1-6806-4f95-b279-6dfece889235
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
