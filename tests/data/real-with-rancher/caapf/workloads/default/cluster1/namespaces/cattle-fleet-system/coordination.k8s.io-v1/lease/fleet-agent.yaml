apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: c419f981-bfe6-4d3f-99e9-97a6d26d7997
  creationTimestamp: '2027-01-01T05:00:32Z'
  managedFields:
  - time: '2027-01-01T05:01:12Z'
spec:
  holderIdentity: vm-250
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T05:00:32.671345Z'
  renewTime: '2027-01-01T05:01:12.696798Z'
