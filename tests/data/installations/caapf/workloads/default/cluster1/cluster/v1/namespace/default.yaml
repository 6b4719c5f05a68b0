apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:01Z'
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
    time: '2027-01-01T05:00:01Z'
  name: default
  resourceVersion: '57'
  uid: bb5ef1f6-8890-44cc-a4b5-395068fd9124
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
