apiVersion: v1
kind: Namespace
metadata:
  name: cattle-fleet-system
  uid: 4d495492-d12d-457b-a191-a562256be6dc
  labels:
    kubernetes.io/metadata.name: cattle-fleet-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  creationTimestamp: '2026-12-31T22:39:26Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-bootstrap-data
