apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:01Z'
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
    time: '2027-01-01T05:00:01Z'
  name: kube-node-lease
  resourceVersion: '64'
  uid: 59007124-9ad9-44e4-9544-43aaaf081b87
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
