apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-controller-leader-election-shard
  namespace: cattle-fleet-system
  uid: 42b509e0-00bb-448e-9bfa-b4523b95c500
  creationTimestamp: '2027-01-01T04:28:52Z'
  managedFields:
  - time: '2027-01-01T04:31:02Z'
spec:
  holderIdentity: vm_10453e0d-e733-4bac-a281-1e1fbbba7570
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T04:28:52.529307Z'
  renewTime: '2027-01-01T04:31:02.731277Z'
