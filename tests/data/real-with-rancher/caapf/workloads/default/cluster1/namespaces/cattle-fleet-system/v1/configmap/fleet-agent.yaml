apiVersion: v1
kind: ConfigMap
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: 95cf8433-3383-41bc-9173-33c1bb9a29bc
  labels:
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  creationTimestamp: '2027-01-01T05:00:32Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
  managedFields:
  - time: '2027-01-01T05:00:32Z'
data:
  config: '{"clientID": "hidden-23c3eda72af8"}'
