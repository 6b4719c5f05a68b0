apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: 0f0c0cfd-52be-4203-b5f4-16452e03f28c
  creationTimestamp: '2026-12-31T22:17:50Z'
spec:
  holderIdentity: cluster1-worker-10481
  leaseDurationSeconds: 30
  renewTime: '2026-12-31T22:18:59.320145Z'
