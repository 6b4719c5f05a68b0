apiVersion: v1
kind: ConfigMap
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: c87d95a5-6dd7-43a0-874f-b95da116749e
  labels:
    objectset.rio.cattle.io/hash: f399d0b310fbfb28e9667312fdc7a33954e2b8c8
  creationTimestamp: '2027-01-01T04:29:38Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-agent-bootstrap
  managedFields:
  - time: '2027-01-01T04:29:38Z'
data:
  config: '{"clientID": "hidden-a80ab27ea4a8"}'
