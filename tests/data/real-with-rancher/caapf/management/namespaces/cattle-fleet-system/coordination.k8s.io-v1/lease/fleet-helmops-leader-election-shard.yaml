apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-helmops-leader-election-shard
  namespace: cattle-fleet-system
  uid: 540f9181-400a-459d-bff5-79e052910e89
  creationTimestamp: '2027-01-01T05:00:28Z'
  managedFields:
  - time: '2027-01-01T05:01:08Z'
spec:
  holderIdentity: vm_68eff8eb-1a69-4de2-a0e3-297891ff9bb9
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T05:00:28.513767Z'
  renewTime: '2027-01-01T05:01:08.591805Z'
