apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: DockerCluster
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  generation: 1
  managedFields:
  - apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:ownerReferences:
          k:{"uid":"5ca21f7c-acb5-4bfb-82d3-f3c603de1771"}: {}
    manager: capi
    operation: Apply
    time: '2027-01-01T05:00:03Z'
  name: cluster1
  namespace: default
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
  resourceVersion: '541'
  uid: e79a97ac-8d36-4fb7-8dd8-2406eb5c6e46
