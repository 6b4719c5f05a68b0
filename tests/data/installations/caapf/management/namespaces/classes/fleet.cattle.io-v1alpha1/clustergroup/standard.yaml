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
          f:example.com/tier: {}
        f:ownerReferences:
          k:{"uid":"67f62e09-f67e-4b72-a879-fe3cffcb9742"}: {}
      f:spec:
        f:selector: {}
    manager: addon-provider-fleet
    operation: Apply
    time: '2027-01-01T05:00:28Z'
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
    time: '2027-01-01T05:00:28Z'
  name: standard
  namespace: classes
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    name: standard
    uid: 67f62e09-f67e-4b72-a879-fe3cffcb9742
  resourceVersion: '798'
  uid: 2d1cee63-88db-4f62-b1f7-f3c984d6ff95
spec:
  selector:
    matchLabels:
      clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
      clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
status:
  clusterCount: 0
  conditions:
  - lastUpdateTime: '2027-01-01T05:00:28Z'
    status: 'True'
    type: Ready
  - lastUpdateTime: '2027-01-01T05:00:28Z'
    status: 'True'
    type: Processed
  display:
    readyBundles: 0/0
    readyClusters: 0/0
  nonReadyClusterCount: 0
  resourceCounts:
    desiredReady: 0
    missing: 0
    modified: 0
    notReady: 0
    orphaned: 0
    ready: 0
    unknown: 0
    waitApplied: 0
  summary:
    desiredReady: 0
    ready: 0
