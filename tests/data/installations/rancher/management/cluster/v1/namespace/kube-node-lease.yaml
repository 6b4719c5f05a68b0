apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:14Z'
  labels:
    kubernetes.io/metadata.name: kube-node-lease
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: kube-apiserver
    operation: Update
    time: '2027-01-01T04:28:14Z'
  name: kube-node-lease
  resourceVersion: '31'
  uid: d2c599c4-d098-48d8-b2d4-a8b54954d62b
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
