apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:14Z'
  labels:
    kubernetes.io/metadata.name: default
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
  name: default
  resourceVersion: '27'
  uid: 4b8484bb-67b3-4b96-b0f7-3edde4b55074
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
