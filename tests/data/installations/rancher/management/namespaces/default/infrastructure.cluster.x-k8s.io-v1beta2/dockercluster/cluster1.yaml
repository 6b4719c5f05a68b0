apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerCluster
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
  generation: 1
  managedFields:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:ownerReferences:
          k:{"uid":"00f7fe3b-3aeb-47a2-ba0f-ed58684800c8"}: {}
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
  resourceVersion: '535'
  uid: 00f3a137-c54d-406b-8ccd-c75b1690a21c
