apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:15Z'
  labels:
    kubernetes.io/metadata.name: kube-public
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
  name: kube-public
  resourceVersion: '60'
  uid: 583dfdb8-03df-41b4-a41f-7411a7ad5915
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
