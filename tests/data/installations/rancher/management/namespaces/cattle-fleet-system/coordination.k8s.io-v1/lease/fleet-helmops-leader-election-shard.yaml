apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  creationTimestamp: '2027-01-01T04:28:52Z'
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
    time: '2027-01-01T04:31:02Z'
  name: fleet-helmops-leader-election-shard
  namespace: cattle-fleet-system
  resourceVersion: '1143'
  uid: 008b8faf-f000-4843-af3b-6018c7f19a54
spec:
  acquireTime: '2027-01-01T04:28:52.514656Z'
  holderIdentity: vm_2456ccb1-1f89-4c6c-b9e2-da9eb9984262
  leaseDurationSeconds: 30
  leaseTransitions: 0
  renewTime: '2027-01-01T04:31:02.680164Z'
