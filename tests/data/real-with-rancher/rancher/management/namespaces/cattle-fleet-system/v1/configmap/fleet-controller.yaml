apiVersion: v1
kind: ConfigMap
metadata:
  name: fleet-controller
  namespace: cattle-fleet-system
  uid: 60a5cb5a-0ada-4615-b71d-983c46619303
  creationTimestamp: '2027-01-01T04:28:22Z'
  managedFields:
  - time: '2027-01-01T04:28:51Z'
data:
  config: '{"agentCheckinInterval": "20s"}'
