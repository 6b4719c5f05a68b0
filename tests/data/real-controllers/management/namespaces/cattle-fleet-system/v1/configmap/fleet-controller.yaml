apiVersion: v1
kind: ConfigMap
metadata:
  name: fleet-controller
  namespace: cattle-fleet-system
  uid: a6d0cfe5-bbc6-48a0-a837-b3dabb72b926
  creationTimestamp: '2026-12-31T22:17:42Z'
data:
  config: '{"agentCheckinInterval": "15m"}'
