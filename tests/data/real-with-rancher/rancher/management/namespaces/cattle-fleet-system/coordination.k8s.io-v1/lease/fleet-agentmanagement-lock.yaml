apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-agentmanagement-lock
  namespace: cattle-fleet-system
  uid: 6fb1c954-2db6-4050-b9c3-bd46915279e6
  creationTimestamp: '2027-01-01T04:28:52Z'
  managedFields:
  - time: '2027-01-01T04:31:02Z'
spec:
  holderIdentity: vm
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T04:28:52.345596Z'
  renewTime: '2027-01-01T04:31:02.567374Z'
