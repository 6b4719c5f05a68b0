apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations:
    example.com/team: platform
  creationTimestamp: '2027-01-01T05:00:03Z'
  finalizers:
  - cluster.cluster.x-k8s.io
  - capicluster.turtles.cattle.io
  - fleet.addons.cluster.x-k8s.io
  generation: 2
  labels:
    cluster-api.cattle.io/rancher-auto-import: 'true'
    cni: calico
  managedFields:
  - apiVersion: cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:example.com/team: {}
        f:labels:
          f:cluster-api.cattle.io/rancher-auto-import: {}
          f:cni: {}
      f:spec:
        f:clusterNetwork:
          f:pods:
            f:cidrBlocks: {}
        f:topology:
          f:classRef:
            f:name: {}
            f:namespace: {}
          f:version: {}
    manager: user
    operation: Apply
    time: '2027-01-01T05:00:03Z'
  - apiVersion: cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          .: {}
          v:"cluster.cluster.x-k8s.io": {}
      f:spec:
        f:controlPlaneRef:
          .: {}
          f:apiGroup: {}
          f:kind: {}
          f:name: {}
        f:infrastructureRef:
          .: {}
          f:apiGroup: {}
          f:kind: {}
          f:name: {}
    manager: capi
    operation: Update
    time: '2027-01-01T05:00:03Z'
  - apiVersion: cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:conditions:
          .: {}
          k:{"type":"ControlPlaneAvailable"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:reason: {}
            f:status: {}
            f:type: {}
          k:{"type":"ControlPlaneInitialized"}:
            .: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:initialization:
          .: {}
          f:controlPlaneInitialized: {}
        f:phase: {}
    manager: capi
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:03Z'
  - apiVersion: cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          v:"capicluster.turtles.cattle.io": {}
    manager: turtles
    operation: Update
    time: '2027-01-01T05:00:28Z'
  - apiVersion: cluster.x-k8s.io/v1beta2
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          v:"fleet.addons.cluster.x-k8s.io": {}
    manager: unknown
    operation: Update
    time: '2027-01-01T05:00:28Z'
  name: cluster1
  namespace: default
  resourceVersion: '772'
  uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
spec:
  clusterNetwork:
    pods:
      cidrBlocks:
      - 10.42.0.0/16
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: KubeadmControlPlane
    name: cluster1
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: DockerCluster
    name: cluster1
  topology:
    classRef:
      name: standard
      namespace: classes
    version: v1.34.3
status:
  conditions:
  - lastTransitionTime: '2027-01-01T05:00:03Z'
    message: ''
    reason: Ready
    status: 'True'
    type: ControlPlaneInitialized
  - lastTransitionTime: '2027-01-01T05:00:03Z'
    message: ''
    reason: Ready
    status: 'True'
    type: ControlPlaneAvailable
  initialization:
    controlPlaneInitialized: true
  phase: Provisioned
