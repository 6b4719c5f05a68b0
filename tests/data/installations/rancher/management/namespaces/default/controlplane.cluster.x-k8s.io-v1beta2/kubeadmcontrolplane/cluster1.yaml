apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
  generation: 1
  managedFields:
  - apiVersion: controlplane.cluster.x-k8s.io/v1beta2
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
  resourceVersion: '534'
  uid: f205a6c6-526f-420d-a19e-14380bb3af1d
