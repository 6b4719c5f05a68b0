apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
  labels:
    kubernetes.io/metadata.name: tigera-operator
    name: tigera-operator
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:name: {}
      f:spec: {}
    manager: fleetagent
    operation: Apply
    time: '2027-01-01T05:00:37Z'
  name: tigera-operator
  resourceVersion: '1015'
  uid: 1ac8b2f0-60b5-46c3-9b3e-823bec55cf06
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
