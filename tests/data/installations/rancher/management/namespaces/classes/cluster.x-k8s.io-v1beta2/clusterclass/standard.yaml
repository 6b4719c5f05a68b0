apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
  generation: 1
  labels:
    example.com/tier: standard
  managedFields:
  - apiVersion: cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:example.com/tier: {}
      f:spec:
        f:controlPlane:
          f:templateRef:
            f:apiVersion: {}
            f:kind: {}
            f:name: {}
        f:infrastructure:
          f:templateRef:
            f:apiVersion: {}
            f:kind: {}
            f:name: {}
    manager: user
    operation: Apply
    time: '2027-01-01T04:28:22Z'
  name: standard
  namespace: classes
  resourceVersion: '531'
  uid: 7fc49502-8461-4ba1-b941-537cc02d4470
spec:
  controlPlane:
    templateRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlaneTemplate
      name: standard
  infrastructure:
    templateRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: DockerClusterTemplate
      name: standard
