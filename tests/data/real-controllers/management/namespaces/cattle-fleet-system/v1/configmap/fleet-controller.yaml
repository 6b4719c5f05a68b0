apiVersion: v1
kind: ConfigMap
metadata:
  name: fleet-controller
  namespace: cattle-fleet-system
  uid: 990f7621-0c82-42ec-9a1c-592c0c989b8b
  creationTimestamp: '2026-12-31T22:39:27Z'
data:
  config: '{"agentCheckinInterval": "15m"}'
