apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterRegistration
metadata:
  name: request-5dhk6
  namespace: default
  uid: 7cc3f616-5dc3-4c4e-8a0d-8201f04545d2
  labels:
    fleet.cattle.io/registration-token: import-token-cluster1
  generation: 1
  creationTimestamp: '2026-12-31T22:18:29Z'
  ownerReferences:
  - apiVersion: fleet.cattle.io/v1alpha1
    kind: Cluster
    name: cluster1
    uid: bd914846-80b6-4ce9-962d-b96860fc5ef8
status:
  clusterName: cluster1
  granted: true
