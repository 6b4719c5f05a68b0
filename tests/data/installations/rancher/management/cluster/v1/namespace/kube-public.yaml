apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:14Z'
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
    time: '2027-01-01T04:28:14Z'
  name: kube-public
  resourceVersion: '18'
  uid: 7b3d26ad-625c-4e04-8fbc-05f9b78dd7c2
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
