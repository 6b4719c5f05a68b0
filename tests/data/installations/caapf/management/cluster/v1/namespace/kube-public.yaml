apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:00Z'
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
    time: '2027-01-01T05:00:00Z'
  name: kube-public
  resourceVersion: '17'
  uid: dcf281c7-05e1-45d9-9433-c9fd7132d8ad
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
