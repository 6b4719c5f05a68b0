apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterGroup
metadata:
  creationTimestamp: '2027-01-01T05:00:28Z'
  generation: 1
  labels:
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    example.com/tier: standard
  managedFields:
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:clusterclass-name.fleet.addons.cluster.x-k8s.io: {}
          f:clusterclass-namespace.fleet.addons.cluster.x-k8s.io: {}
        f:ownerReferences:
          k:{"uid":"5ca21f7c-acb5-4bfb-82d3-f3c603de1771"}: {}
      f:spec:
        f:selector: {}
    manager: cluster-cluster1-addon-provider-fleet
    operation: Apply
    time: '2027-01-01T05:00:28Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:clusterclass-name.fleet.addons.cluster.x-k8s.io: {}
          f:clusterclass-namespace.fleet.addons.cluster.x-k8s.io: {}
          f:example.com/tier: {}
        f:ownerReferences:
          k:{"uid":"5ca21f7c-acb5-4bfb-82d3-f3c603de1771"}: {}
      f:spec:
        f:selector: {}
    manager: addon-provider-fleet
    operation: Apply
    time: '2027-01-01T05:00:30Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:clusterCount: {}
        f:conditions: {}
        f:display:
          .: {}
          f:readyBundles: {}
          f:readyClusters: {}
        f:nonReadyClusterCount: {}
        f:resourceCounts:
          .: {}
          f:desiredReady: {}
          f:missing: {}
          f:modified: {}
          f:notReady: {}
          f:orphaned: {}
          f:ready: {}
          f:unknown: {}
          f:waitApplied: {}
        f:summary:
          .: {}
          f:desiredReady: {}
          f:ready: {}
    manager: fleetcontroller
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:38Z'
  name: standard.classes
  namespace: default
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
  resourceVersion: '1092'
  uid: 5ec7615f-82d4-4a00-85b3-a991c32d1192
spec:
  selector:
    matchLabels:
      clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
      clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
status:
  clusterCount: 1
  conditions:
  - lastUpdateTime: '2027-01-01T05:00:38Z'
    status: 'True'
    type: Ready
  - lastUpdateTime: '2027-01-01T05:00:28Z'
    status: 'True'
    type: Processed
  display:
    readyBundles: 2/2
    readyClusters: 1/1
  nonReadyClusterCount: 0
  resourceCounts:
    desiredReady: 8
    missing: 0
    modified: 0
    notReady: 0
    orphaned: 0
    ready: 8
    unknown: 0
    waitApplied: 0
  summary:
    desiredReady: 2
    ready: 2
