apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:01Z'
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
    time: '2027-01-01T05:00:01Z'
  name: kube-public
  resourceVersion: '55'
  uid: e7ae205b-908e-43cb-8705-a5bf91d2ee4a
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
