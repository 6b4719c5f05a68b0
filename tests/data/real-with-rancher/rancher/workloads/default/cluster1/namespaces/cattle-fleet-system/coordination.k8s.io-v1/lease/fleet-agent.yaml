apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: 7ac03cf3-754a-416d-9def-7b8db6f4e236
  creationTimestamp: '2027-01-01T04:29:22Z'
  managedFields:
  - time: '2027-01-01T04:31:07Z'
spec:
  holderIdentity: vm-554
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T04:30:27.170609Z'
  renewTime: '2027-01-01T04:31:07.257769Z'
