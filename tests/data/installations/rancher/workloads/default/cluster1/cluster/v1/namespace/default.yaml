apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:15Z'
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
    time: '2027-01-01T04:28:15Z'
  name: default
  resourceVersion: '75'
  uid: b4fb8179-f016-4e5c-9bd4-b630c34c3b5e
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
