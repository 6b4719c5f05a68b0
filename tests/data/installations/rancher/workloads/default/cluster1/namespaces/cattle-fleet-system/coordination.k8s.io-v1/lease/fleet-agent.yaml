apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  creationTimestamp: '2027-01-01T04:29:22Z'
  managedFields:
  - apiVersion: coordination.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:acquireTime: {}
        f:holderIdentity: {}
        f:leaseDurationSeconds: {}
        f:leaseTransitions: {}
        f:renewTime: {}
    manager: fleetagent
    operation: Update
    time: '2027-01-01T04:31:07Z'
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '1146'
  uid: 7ac03cf3-754a-416d-9def-7b8db6f4e236
spec:
  acquireTime: '2027-01-01T04:30:27.170609Z'
  holderIdentity: vm-554
  leaseDurationSeconds: 30
  leaseTransitions: 1
  renewTime: '2027-01-01T04:31:07.257769Z'
