apiVersion: v1
kind: ConfigMap
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: aac0b8d2-a154-4f35-968e-0d51870b570a
  labels:
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  creationTimestamp: '2026-12-31T22:39:34Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
data:
  config: '{"clientID": "hidden-617f1414b2c4"}'
