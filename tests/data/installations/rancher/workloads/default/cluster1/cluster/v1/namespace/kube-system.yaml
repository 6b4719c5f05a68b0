apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:15Z'
  labels:
    kubernetes.io/metadata.name: kube-system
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
  name: kube-system
  resourceVersion: '55'
  uid: 7cd195f2-43b0-4127-819e-c61a976f148e
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
