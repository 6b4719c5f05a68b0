apiVersion: fleet.cattle.io/v1alpha1
kind: HelmOp
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  finalizers:
  - fleet.cattle.io/helmop-finalizer
  generation: 1
  managedFields:
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:defaultNamespace: {}
        f:helm:
          f:chart: {}
          f:repo: {}
          f:templateValues:
            f:installation: {}
          f:version: {}
        f:helmSecretName: {}
        f:targets: {}
    manager: user
    operation: Apply
    time: '2027-01-01T05:00:03Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          .: {}
          v:"fleet.cattle.io/helmop-finalizer": {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:28Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:conditions: {}
        f:desiredReadyClusters: {}
        f:display:
          .: {}
          f:readyBundleDeployments: {}
        f:perClusterResourceCounts:
          .: {}
          f:default/cluster1:
            .: {}
            f:desiredReady: {}
            f:missing: {}
            f:modified: {}
            f:notReady: {}
            f:orphaned: {}
            f:ready: {}
            f:unknown: {}
            f:waitApplied: {}
        f:readyClusters: {}
        f:resourceCounts:
          .: {}
          f:desiredReady: {}
          f:notReady: {}
          f:ready: {}
        f:resources: {}
        f:summary:
          .: {}
          f:desiredReady: {}
          f:ready: {}
        f:version: {}
    manager: fleetcontroller
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:38Z'
  name: calico-cni
  namespace: classes
  resourceVersion: '1094'
  uid: e0ce2621-ae27-407c-aabf-cfb197cd8d14
spec:
  defaultNamespace: tigera-operator
  helm:
    chart: tigera-operator
    repo: https://127.0.0.1:34153/charts
    templateValues:
      installation: "calicoNetwork:\n  ipPools:\n  ${- range $block := .ClusterValues.Cluster.spec.clusterNetwork.pods.cidrBlocks\
        \ }\n  - cidr: ${ $block }\n  ${- end }\n"
    version: 0.0.1
  helmSecretName: chart-login
  targetCustomizationMode: FirstMatch
  targets:
  - clusterSelector:
      matchLabels:
        cni: calico
status:
  conditions:
  - lastUpdateTime: '2027-01-01T05:00:38Z'
    status: 'True'
    type: Ready
  - lastUpdateTime: '2027-01-01T05:00:29Z'
    status: 'True'
    type: Accepted
  desiredReadyClusters: 1
  display:
    readyBundleDeployments: 1/1
  perClusterResourceCounts:
    default/cluster1:
      desiredReady: 2
      missing: 0
      modified: 0
      notReady: 0
      orphaned: 0
      ready: 2
      unknown: 0
      waitApplied: 0
  readyClusters: 1
  resourceCounts:
    desiredReady: 2
    notReady: 0
    ready: 2
  resources:
  - apiVersion: apps/v1
    id: tigera-operator/tigera-operator
    kind: Deployment
    name: tigera-operator
    namespace: tigera-operator
    perClusterState:
      ready:
      - default/cluster1
    state: Ready
    type: apps.deployment
  - apiVersion: operator.tigera.io/v1
    id: default
    kind: Installation
    name: default
    perClusterState:
      ready:
      - default/cluster1
    state: Ready
    type: operator.tigera.io.installation
  summary:
    desiredReady: 1
    ready: 1
  version: 0.0.1
