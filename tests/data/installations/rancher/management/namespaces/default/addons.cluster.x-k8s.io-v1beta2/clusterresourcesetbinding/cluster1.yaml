apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSetBinding
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
  generation: 1
  managedFields:
  - apiVersion: addons.cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:ownerReferences:
          k:{"uid":"00f7fe3b-3aeb-47a2-ba0f-ed58684800c8"}: {}
      f:spec:
        f:bindings: {}
        f:clusterName: {}
    manager: capi
    operation: Apply
    time: '2027-01-01T04:28:22Z'
  name: cluster1
  namespace: default
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 00f7fe3b-3aeb-47a2-ba0f-ed58684800c8
  resourceVersion: '550'
  uid: 642d7f2c-6cd8-4ddb-b403-ec8f5b34fb3c
spec:
  bindings:
  - clusterResourceSetName: network
    resources:
    - applied: true
      kind: ConfigMap
      name: kindnet
  clusterName: cluster1
