apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-agentmanagement-lock
  namespace: cattle-fleet-system
  uid: dce4ada1-c63c-4b96-9730-0237c7d81ce5
  creationTimestamp: '2027-01-01T05:00:28Z'
  managedFields:
  - time: '2027-01-01T05:01:08Z'
spec:
  holderIdentity: vm
  leaseDurationSeconds: 30
  acquireTime: '2027-01-01T05:00:28.413781Z'
  renewTime: '2027-01-01T05:01:08.453516Z'
