apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-cleanup-lock
  namespace: cattle-fleet-system
  uid: 6662dda6-b67a-4a75-ba96-c5365f0bed91
  creationTimestamp: '2027-01-01T04:28:52Z'
  managedFields:
  - time: '2027-01-01T04:31:02Z'
spec:
  holderIdentity: vm
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T04:28:52.520878Z'
  renewTime: '2027-01-01T04:31:02.709011Z'
