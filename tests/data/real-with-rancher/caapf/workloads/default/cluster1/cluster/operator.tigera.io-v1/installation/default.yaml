apiVersion: operator.tigera.io/v1
kind: Installation
metadata:
  name: default
  uid: b467079c-16d5-41d7-b226-720e709c984e
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: eab85f6f541b9b3dfee906d85f89c541f3e0ecfd
  generation: 1
  creationTimestamp: '2027-01-01T05:00:37Z'
  annotations:
    objectset.rio.cattle.io/id: default-calico-cni-cattle-fleet-system
  managedFields:
  - time: '2027-01-01T05:00:37Z'
spec:
  calicoNetwork:
    ipPools:
    - cidr: 10.42.0.0/16
