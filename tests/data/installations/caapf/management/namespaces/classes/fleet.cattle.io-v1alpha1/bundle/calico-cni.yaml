apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  creationTimestamp: '2027-01-01T05:00:29Z'
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  labels:
    fleet.cattle.io/fleet-helm-name: calico-cni
  managedFields:
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          .: {}
          v:"fleet.cattle.io/bundle-finalizer": {}
        f:labels:
          .: {}
          f:fleet.cattle.io/fleet-helm-name: {}
      f:spec:
        .: {}
        f:defaultNamespace: {}
        f:helm:
          .: {}
          f:chart: {}
          f:repo: {}
          f:templateValues:
            .: {}
            f:installation: {}
          f:version: {}
        f:helmOpOptions:
          .: {}
          f:helmOpSecretName: {}
        f:targetCustomizationMode: {}
        f:targets: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:29Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:conditions: {}
        f:display:
          .: {}
          f:readyClusters: {}
        f:maxUnavailable: {}
        f:observedGeneration: {}
        f:partitions: {}
        f:summary:
          .: {}
          f:desiredReady: {}
          f:ready: {}
        f:unavailable: {}
    manager: fleetcontroller
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:38Z'
  name: calico-cni
  namespace: classes
  resourceVersion: '1093'
  uid: c184126a-ff3f-4aff-afb3-d4449461984d
spec:
  defaultNamespace: tigera-operator
  helm:
    chart: tigera-operator
    repo: https://127.0.0.1:34153/charts
    templateValues:
      installation: "calicoNetwork:\n  ipPools:\n  ${- range $block := .ClusterValues.Cluster.spec.clusterNetwork.pods.cidrBlocks\
        \ }\n  - cidr: ${ $block }\n  ${- end }\n"
    version: 0.0.1
  helmOpOptions:
    helmOpSecretName: chart-login
  targetCustomizationMode: FirstMatch
  targets:
  - clusterSelector:
      matchLabels:
        cni: calico
    name: target000
status:
  conditions:
  - lastUpdateTime: '2027-01-01T05:00:38Z'
    status: 'True'
    type: Ready
  display:
    readyClusters: 1/1
  maxUnavailable: 1
  observedGeneration: 1
  partitions:
  - count: 1
    maxUnavailable: 1
    name: All
    summary:
      desiredReady: 1
      ready: 1
  summary:
    desiredReady: 1
    ready: 1
  unavailable: 0
