apiVersion: v1
kind: Namespace
metadata:
  name: cattle-fleet-system
  uid: aaf86922-80ea-44e4-9838-2f601f56d8ef
  labels:
    kubernetes.io/metadata.name: cattle-fleet-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  creationTimestamp: '2027-01-01T05:00:03Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-bootstrap-data
status: {}
