apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  creationTimestamp: '2027-01-01T05:00:28Z'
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
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:01:08Z'
  name: fleet-helmops-leader-election-shard
  namespace: cattle-fleet-system
  resourceVersion: '1155'
  uid: 540f9181-400a-459d-bff5-79e052910e89
spec:
  acquireTime: '2027-01-01T05:00:28.513767Z'
  holderIdentity: vm_68eff8eb-1a69-4de2-a0e3-297891ff9bb9
  leaseDurationSeconds: 30
  leaseTransitions: 0
  renewTime: '2027-01-01T05:01:08.591805Z'
