apiVersion: v1
kind: Namespace
metadata:
  name: cattle-fleet-system
  uid: 5d92c2ed-383c-4c73-889f-c2bbe6e47c40
  labels:
    kubernetes.io/metadata.name: cattle-fleet-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  creationTimestamp: '2027-01-01T04:28:21Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-bootstrap-data
status: {}
