apiVersion: fleet.cattle.io/v1alpha1
kind: Cluster
metadata:
  annotations:
    example.com/team: platform
  creationTimestamp: '2027-01-01T05:00:28Z'
  finalizers:
  - fleet.cattle.io/cluster-finalizer
  generation: 2
  labels:
    cluster-api.cattle.io/rancher-auto-import: 'true'
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    cni: calico
  managedFields:
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:example.com/team: {}
        f:labels:
          f:cluster-api.cattle.io/rancher-auto-import: {}
          f:clusterclass-name.fleet.addons.cluster.x-k8s.io: {}
          f:clusterclass-namespace.fleet.addons.cluster.x-k8s.io: {}
          f:cni: {}
        f:ownerReferences:
          k:{"uid":"5ca21f7c-acb5-4bfb-82d3-f3c603de1771"}: {}
      f:spec:
        f:agentEnvVars: {}
        f:agentNamespace: {}
        f:agentTolerations: {}
        f:hostNetwork: {}
        f:kubeConfigSecret: {}
        f:templateValues:
          f:Cluster:
            .: {}
            f:apiVersion: {}
            f:kind: {}
            f:metadata:
              .: {}
              f:annotations:
                .: {}
                f:example.com/team: {}
              f:creationTimestamp: {}
              f:finalizers: {}
              f:generation: {}
              f:labels:
                .: {}
                f:cluster-api.cattle.io/rancher-auto-import: {}
                f:cni: {}
              f:name: {}
              f:namespace: {}
              f:uid: {}
            f:spec:
              .: {}
              f:clusterNetwork:
                .: {}
                f:pods:
                  .: {}
                  f:cidrBlocks: {}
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
              f:topology:
                .: {}
                f:classRef:
                  .: {}
                  f:name: {}
                  f:namespace: {}
                f:version: {}
          f:ControlPlane:
            .: {}
            f:apiVersion: {}
            f:kind: {}
            f:metadata:
              .: {}
              f:creationTimestamp: {}
              f:generation: {}
              f:name: {}
              f:namespace: {}
              f:ownerReferences: {}
              f:uid: {}
          f:InfrastructureCluster:
            .: {}
            f:apiVersion: {}
            f:kind: {}
            f:metadata:
              .: {}
              f:creationTimestamp: {}
              f:generation: {}
              f:name: {}
              f:namespace: {}
              f:ownerReferences: {}
              f:uid: {}
    manager: addon-provider-fleet
    operation: Apply
    time: '2027-01-01T05:00:28Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          .: {}
          v:"fleet.cattle.io/cluster-finalizer": {}
      f:spec:
        f:clientID: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:28Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:agent:
          .: {}
          f:namespace: {}
        f:agentDeployedGeneration: {}
        f:agentEnvVarsHash: {}
        f:agentHostNetwork: {}
        f:agentMigrated: {}
        f:agentNamespaceMigrated: {}
        f:agentTLSMode: {}
        f:agentTolerationsHash: {}
        f:apiServerCAHash: {}
        f:apiServerURL: {}
        f:cattleNamespaceMigrated: {}
        f:conditions: {}
        f:desiredReadyGitRepos: {}
        f:desiredReadyHelmOps: {}
        f:display:
          .: {}
          f:readyBundles: {}
        f:garbageCollectionInterval: {}
        f:namespace: {}
        f:readyGitRepos: {}
        f:readyHelmOps: {}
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
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:agent:
          f:lastSeen: {}
    manager: fleetagent
    operation: Update
    subresource: status
    time: '2027-01-01T05:01:16Z'
  name: cluster1
  namespace: default
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: cluster1
    uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
  resourceVersion: '1160'
  uid: 83cfd393-3299-4396-876b-f7236587952c
spec:
  agentEnvVars:
  - name: FLEET_AGENT_METRICS_BIND_ADDRESS
    value: :18080
  - name: FLEET_AGENT_PROBE_BIND_ADDRESS
    value: :18081
  agentNamespace: cattle-fleet-system
  agentTolerations:
  - effect: NoSchedule
    key: node.cloudprovider.kubernetes.io/uninitialized
    operator: Equal
    value: 'true'
  - effect: NoSchedule
    key: node.cluster.x-k8s.io/uninitialized
    operator: Exists
  - effect: NoSchedule
    key: node.kubernetes.io/not-ready
    operator: Exists
  clientID: fmvg798lk5crffr9wl52b4lqml7fflvswbjdhgqbb2njw8x2g2nh4f
  hostNetwork: true
  kubeConfigSecret: cluster1-kubeconfig
  templateValues:
    Cluster:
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
        name: cluster1
        namespace: default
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
    ControlPlane:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlane
      metadata:
        creationTimestamp: '2027-01-01T05:00:03Z'
        generation: 1
        name: cluster1
        namespace: default
        ownerReferences:
        - apiVersion: cluster.x-k8s.io/v1beta2
          kind: Cluster
          name: cluster1
          uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
        uid: a1ce1179-9661-4a41-b7ad-17f91c0d4783
    InfrastructureCluster:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: DockerCluster
      metadata:
        creationTimestamp: '2027-01-01T05:00:03Z'
        generation: 1
        name: cluster1
        namespace: default
        ownerReferences:
        - apiVersion: cluster.x-k8s.io/v1beta2
          kind: Cluster
          name: cluster1
          uid: 5ca21f7c-acb5-4bfb-82d3-f3c603de1771
        uid: e79a97ac-8d36-4fb7-8dd8-2406eb5c6e46
status:
  agent:
    lastSeen: '2027-01-01T05:01:16Z'
    namespace: cattle-fleet-system
  agentDeployedGeneration: 0
  agentEnvVarsHash: 7c84301323d6446b9508268a1de8cd73a12a6ad70cb114ce9aca4224
  agentHostNetwork: true
  agentMigrated: true
  agentNamespaceMigrated: true
  agentTLSMode: strict
  agentTolerationsHash: d06239ef9697673b6aa1871d5f9ea877cd437833b697f45eff30e174
  apiServerCAHash: 2eb12544e5af8475ef8ff0dd2ac2a1b5beb3ba01b909aceefd461547
  apiServerURL: https://127.0.0.1:23555
  cattleNamespaceMigrated: true
  conditions:
  - lastUpdateTime: '2027-01-01T05:00:28Z'
    status: 'True'
    type: Processed
  - lastUpdateTime: '2027-01-01T05:00:38Z'
    status: 'True'
    type: Ready
  - lastUpdateTime: '2027-01-01T05:00:32Z'
    status: 'True'
    type: Imported
  - lastUpdateTime: '2027-01-01T05:00:31Z'
    status: 'True'
    type: Reconciled
  desiredReadyGitRepos: 0
  desiredReadyHelmOps: 1
  display:
    readyBundles: 2/2
  garbageCollectionInterval: 0s
  namespace: cluster-default-cluster1-dc6bc105fa6c
  readyGitRepos: 0
  readyHelmOps: 1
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
