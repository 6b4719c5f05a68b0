apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-controller-leader-election-shard
  namespace: cattle-fleet-system
  uid: 663def98-56b0-4ea1-9804-3b26f724f908
  creationTimestamp: '2027-01-01T05:00:28Z'
  managedFields:
  - time: '2027-01-01T05:01:08Z'
spec:
  holderIdentity: vm_042b28bb-3e5a-482b-b37c-662189acf05b
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T05:00:28.556378Z'
  renewTime: '2027-01-01T05:01:08.668940Z'
