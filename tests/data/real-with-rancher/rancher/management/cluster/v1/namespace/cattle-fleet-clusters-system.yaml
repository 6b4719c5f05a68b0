apiVersion: v1
kind: Namespace
metadata:
  name: cattle-fleet-clusters-system
  uid: 89104209-0804-49a5-bf54-096490e1e929
  labels:
    kubernetes.io/metadata.name: cattle-fleet-clusters-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  creationTimestamp: '2027-01-01T04:28:21Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-bootstrap-data
status: {}
