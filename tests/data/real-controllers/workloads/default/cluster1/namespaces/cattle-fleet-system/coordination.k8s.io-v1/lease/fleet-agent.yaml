apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: c19f9e02-3536-4c14-92a6-411d10ddb381
  creationTimestamp: '2026-12-31T22:39:34Z'
spec:
  holderIdentity: cluster1-worker-20350
  leaseDurationSeconds: 30
  renewTime: '2026-12-31T22:41:16.290881Z'
