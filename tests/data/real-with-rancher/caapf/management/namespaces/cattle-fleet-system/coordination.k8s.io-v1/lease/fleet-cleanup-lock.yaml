apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-cleanup-lock
  namespace: cattle-fleet-system
  uid: e0eb57bb-66cf-4b21-b041-5c919a8ab4c8
  creationTimestamp: '2027-01-01T05:00:28Z'
  managedFields:
  - time: '2027-01-01T05:01:08Z'
spec:
  holderIdentity: vm
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T05:00:28.338508Z'
  renewTime: '2027-01-01T05:01:08.384062Z'
