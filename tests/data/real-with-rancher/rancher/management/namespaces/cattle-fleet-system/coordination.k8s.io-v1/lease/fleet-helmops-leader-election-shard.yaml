apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-helmops-leader-election-shard
  namespace: cattle-fleet-system
  uid: 008b8faf-f000-4843-af3b-6018c7f19a54
  creationTimestamp: '2027-01-01T04:28:52Z'
  managedFields:
  - time: '2027-01-01T04:31:02Z'
spec:
  holderIdentity: vm_2456ccb1-1f89-4c6c-b9e2-da9eb9984262
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T04:28:52.514656Z'
  renewTime: '2027-01-01T04:31:02.680164Z'
