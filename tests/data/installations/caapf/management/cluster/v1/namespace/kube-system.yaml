apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:00Z'
  labels:
    fleet-acceptance/sandbox: 'true'
    kubernetes.io/metadata.name: kube-system
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:fleet-acceptance/sandbox: {}
    manager: user
    operation: Apply
    time: '2027-01-01T05:00:03Z'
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
  resourceVersion: '515'
  uid: aaa387c1-aa93-4a73-8706-c26dd1953546
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
