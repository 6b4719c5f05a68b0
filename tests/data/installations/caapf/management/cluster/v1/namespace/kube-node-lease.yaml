apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:00Z'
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
    time: '2027-01-01T05:00:00Z'
  name: kube-node-lease
  resourceVersion: '35'
  uid: 8fb3ca79-c76a-4438-a08f-be102722a3c5
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
