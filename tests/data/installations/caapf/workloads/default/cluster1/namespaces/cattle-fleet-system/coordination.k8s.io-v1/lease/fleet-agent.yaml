apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  creationTimestamp: '2027-01-01T05:00:32Z'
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
    time: '2027-01-01T05:01:12Z'
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '1158'
  uid: c419f981-bfe6-4d3f-99e9-97a6d26d7997
spec:
  acquireTime: '2027-01-01T05:00:32.671345Z'
  holderIdentity: vm-250
  leaseDurationSeconds: 30
  leaseTransitions: 0
  renewTime: '2027-01-01T05:01:12.696798Z'
