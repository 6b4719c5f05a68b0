apiVersion: management.cattle.io/v3
kind: Cluster
metadata:
  annotations:
    cluster-api.cattle.io/fleet-namespace-migrated: cattle-fleet-system
    field.cattle.io/no-creator-rbac: 'true'
    provisioning.cattle.io/externally-managed: 'true'
    rancher.io/imported-cluster-version-management: 'false'
  creationTimestamp: '2027-01-01T05:00:28Z'
  finalizers:
  - capicluster.turtles.cattle.io
  generateName: c-
  generation: 1
  labels:
    cluster-api.cattle.io/capi-cluster-owner: cluster1
    cluster-api.cattle.io/capi-cluster-owner-ns: default
    cluster-api.cattle.io/owned: ''
    cni: calico
  managedFields:
  - apiVersion: management.cattle.io/v3
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:cluster-api.cattle.io/fleet-namespace-migrated: {}
          f:field.cattle.io/no-creator-rbac: {}
          f:provisioning.cattle.io/externally-managed: {}
          f:rancher.io/imported-cluster-version-management: {}
        f:finalizers:
          .: {}
          v:"capicluster.turtles.cattle.io": {}
        f:generateName: {}
        f:labels:
          .: {}
          f:cluster-api.cattle.io/capi-cluster-owner: {}
          f:cluster-api.cattle.io/capi-cluster-owner-ns: {}
          f:cluster-api.cattle.io/owned: {}
          f:cni: {}
      f:spec:
        .: {}
        f:description: {}
        f:displayName: {}
    manager: turtles
    operation: Update
    time: '2027-01-01T05:00:28Z'
  - apiVersion: management.cattle.io/v3
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:agentImage: {}
        f:aksStatus:
          .: {}
          f:privateRequiresTunnel: {}
          f:rbacEnabled: {}
          f:upstreamSpec: {}
        f:aliStatus:
          .: {}
          f:privateRequiresTunnel: {}
          f:upstreamSpec: {}
        f:appliedEnableNetworkPolicy: {}
        f:appliedSpec:
          .: {}
          f:agentImageOverride: {}
          f:assetsImageOverride: {}
          f:clusterSecrets: {}
          f:description: {}
          f:desiredAgentImage: {}
          f:desiredAssetsImage: {}
          f:desiredAuthImage: {}
          f:displayName: {}
          f:enableNetworkPolicy: {}
          f:internal: {}
          f:localClusterAuthEndpoint:
            .: {}
            f:enabled: {}
          f:windowsPreferedCluster: {}
        f:assetsImage: {}
        f:authImage: {}
        f:capabilities:
          .: {}
          f:loadBalancerCapabilities: {}
        f:eksStatus:
          .: {}
          f:generatedNodeRole: {}
          f:managedLaunchTemplateID: {}
          f:managedLaunchTemplateVersions: {}
          f:privateRequiresTunnel: {}
          f:securityGroups: {}
          f:subnets: {}
          f:upstreamSpec: {}
          f:virtualNetwork: {}
        f:gkeStatus:
          .: {}
          f:privateRequiresTunnel: {}
          f:upstreamSpec: {}
        f:info:
          .: {}
          f:machineProvider: {}
        f:provider: {}
    manager: rancher-part
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:46Z'
  - apiVersion: management.cattle.io/v3
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:conditions: {}
        f:driver: {}
    manager: kubectl-patch
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:49Z'
  name: c-jhsbv
  resourceVersion: '1131'
  uid: 0a1b2e56-75f1-489a-8840-f8861e3cfc96
spec:
  description: CAPI cluster imported to Rancher
  displayName: cluster1
status:
  agentImage: ''
  aksStatus:
    privateRequiresTunnel: null
    rbacEnabled: null
    upstreamSpec: null
  aliStatus:
    privateRequiresTunnel: null
    upstreamSpec: null
  appliedEnableNetworkPolicy: false
  appliedSpec:
    agentImageOverride: ''
    assetsImageOverride: ''
    clusterSecrets: {}
    description: ''
    desiredAgentImage: ''
    desiredAssetsImage: ''
    desiredAuthImage: ''
    displayName: ''
    enableNetworkPolicy: null
    internal: false
    localClusterAuthEndpoint:
      enabled: false
    windowsPreferedCluster: false
  assetsImage: ''
  authImage: ''
  capabilities:
    loadBalancerCapabilities: {}
  conditions:
  - lastUpdateTime: '2027-01-01T05:00:49Z'
    status: 'True'
    type: Pending
  - lastUpdateTime: '2027-01-01T05:00:49Z'
    status: 'True'
    type: Provisioned
  - lastUpdateTime: '2027-01-01T05:00:49Z'
    status: 'True'
    type: Waiting
  - lastUpdateTime: '2027-01-01T05:00:49Z'
    status: 'True'
    type: AgentDeployed
  - lastUpdateTime: '2027-01-01T05:00:49Z'
    status: 'True'
    type: Connected
  - lastUpdateTime: '2027-01-01T05:00:49Z'
    status: 'True'
    type: Ready
  driver: imported
  eksStatus:
    generatedNodeRole: ''
    managedLaunchTemplateID: ''
    managedLaunchTemplateVersions: null
    privateRequiresTunnel: null
    securityGroups: null
    subnets: null
    upstreamSpec: null
    virtualNetwork: ''
  gkeStatus:
    privateRequiresTunnel: null
    upstreamSpec: null
  info:
    machineProvider: imported
  provider: ''
