apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:27Z'
  labels:
    kubernetes.io/metadata.name: cattle-global-data
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: kubectl-create
    operation: Update
    time: '2027-01-01T05:00:27Z'
  name: cattle-global-data
  resourceVersion: '744'
  uid: cc75ce7b-b02b-4373-afda-27468686646d
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
