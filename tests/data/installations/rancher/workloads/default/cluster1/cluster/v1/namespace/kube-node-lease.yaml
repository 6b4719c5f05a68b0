apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:15Z'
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
    time: '2027-01-01T04:28:15Z'
  name: kube-node-lease
  resourceVersion: '82'
  uid: 3a7af337-6bbc-40cb-8bea-79c44350e7cf
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
