apiVersion: operator.tigera.io/v1
kind: Installation
metadata:
  name: default
  uid: 2b534299-87d9-462e-a818-87766ecddf1d
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: eab85f6f541b9b3dfee906d85f89c541f3e0ecfd
  generation: 1
  creationTimestamp: '2026-12-31T22:40:22Z'
  annotations:
    objectset.rio.cattle.io/id: default-calico-cni-cattle-fleet-system
spec:
  calicoNetwork:
    ipPools:
    - cidr: 10.42.0.0/16
