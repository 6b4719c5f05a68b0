apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  finalizers:
  - fleet.addons.cluster.x-k8s.io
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
    time: '2027-01-01T05:00:03Z'
  - apiVersion: cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          .: {}
          v:"fleet.addons.cluster.x-k8s.io": {}
    manager: unknown
    operation: Update
    time: '2027-01-01T05:00:28Z'
  name: standard
  namespace: classes
  resourceVersion: '767'
  uid: 67f62e09-f67e-4b72-a879-fe3cffcb9742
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
