apiVersion: v1
kind: ConfigMap
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: c38e306c-db34-4bf8-b042-216af8d91400
  labels:
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  creationTimestamp: '2026-12-31T22:17:51Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
data:
  config: '{"clientID": "hidden-39873421afbf"}'
