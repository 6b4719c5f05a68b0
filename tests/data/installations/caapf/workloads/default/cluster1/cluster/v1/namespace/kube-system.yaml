apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:00Z'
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
    time: '2027-01-01T05:00:00Z'
  name: kube-system
  resourceVersion: '53'
  uid: ad9f046e-b83c-4d12-a24d-411361280a2d
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
