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
  name: fleet-controller-leader-election-shard
  namespace: cattle-fleet-system
  resourceVersion: '1145'
  uid: 42b509e0-00bb-448e-9bfa-b4523b95c500
spec:
  acquireTime: '2027-01-01T04:28:52.529307Z'
  holderIdentity: vm_10453e0d-e733-4bac-a281-1e1fbbba7570
  leaseDurationSeconds: 30
  leaseTransitions: 0
  renewTime: '2027-01-01T04:31:02.731277Z'
