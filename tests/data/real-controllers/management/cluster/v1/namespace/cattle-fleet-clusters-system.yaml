apiVersion: v1
kind: Namespace
metadata:
  name: cattle-fleet-clusters-system
  uid: 5c8d70cf-e7e6-4c06-a2ca-4094b510be30
  labels:
    kubernetes.io/metadata.name: cattle-fleet-clusters-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  creationTimestamp: '2026-12-31T22:17:45Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-bootstrap-data
