apiVersion: v1
kind: Namespace
metadata:
  name: cattle-fleet-clusters-system
  uid: b805d500-2fa6-4b32-96d7-e8210b81330d
  labels:
    kubernetes.io/metadata.name: cattle-fleet-clusters-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  creationTimestamp: '2027-01-01T05:00:03Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-bootstrap-data
status: {}
