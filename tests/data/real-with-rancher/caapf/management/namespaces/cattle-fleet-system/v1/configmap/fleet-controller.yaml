apiVersion: v1
kind: ConfigMap
metadata:
  name: fleet-controller
  namespace: cattle-fleet-system
  uid: 6bc64ee8-afb6-4f42-9ec7-38936d955246
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:28Z'
data:
  config: '{"agentCheckinInterval": "20s"}'
