apiVersion: v1
kind: Namespace
metadata:
  name: cattle-fleet-clusters-system
  uid: 14cd3d35-66c1-4e72-9d98-c066d60e14e0
  labels:
    kubernetes.io/metadata.name: cattle-fleet-clusters-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  creationTimestamp: '2026-12-31T22:39:26Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-bootstrap-data
