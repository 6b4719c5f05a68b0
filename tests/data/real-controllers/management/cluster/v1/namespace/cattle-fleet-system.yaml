apiVersion: v1
kind: Namespace
metadata:
  name: cattle-fleet-system
  uid: 4137266b-4d34-4b2f-a536-96d4c9b1c822
  labels:
    kubernetes.io/metadata.name: cattle-fleet-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  creationTimestamp: '2026-12-31T22:17:42Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-bootstrap-data
