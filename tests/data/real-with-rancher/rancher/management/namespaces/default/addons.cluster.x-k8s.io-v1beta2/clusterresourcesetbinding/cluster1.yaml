apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSetBinding
metadata:
  name: cluster1
  namespace: default
  uid: 642d7f2c-6cd8-4ddb-b403-ec8f5b34fb3c
  generation: 1
  creationTimestamp: '2027-01-01T04:28:22Z'
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 00f7fe3b-3aeb-47a2-ba0f-ed58684800c8
  managedFields:
  - time: '2027-01-01T04:28:22Z'
spec:
  bindings:
  - clusterResourceSetName: network
    resources:
    - name: kindnet
      applied: true
