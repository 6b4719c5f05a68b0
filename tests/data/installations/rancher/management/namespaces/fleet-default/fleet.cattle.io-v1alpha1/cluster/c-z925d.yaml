apiVersion: fleet.cattle.io/v1alpha1
kind: Cluster
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/4xST2/bPgz9Kj/w7PSX9E+2Gtih6IqtGLAN7bHIgZZoW4tMCRKVNAv83QfZTZqu65abSD4+vffALXQkqFEQyi0gsxMU4zjm0lU/SEkkOQnGnSgUsXRi3P9GQwm1JZKJsikKBSjeBLs1U5g0qyWU4INbmWgcG24OIKtZ8d8Xw/rD9ZFsjB1BCWry8/L0Qh8Fjx4V7WVrqjFZgQICsmopDLY674KQ3pmarChksZMOGRvqiCUToI0EfQEWK7JDTopNVoPWKAcFPMMPlOw4tYne4mZvYWzP/rV2tOMWYwslVFqfUn2m68v5ma6IqvOL+vxsPlfvcD6dXqBW0+ls/r7KRl5xv51XX0D0pIZbaYjlqq4NG9nkBjtNh7UPVFMIpD+mYLi5Vy3pZA03tw27ffvmkVTKFwflw26HOH+9hQ5FtTePPlCM400+bGFJm52sA9uDmhyLp4DiApRwy1DACm2ivAgSEsGiX/QFrMk0rUA56xd9X4xOvidr70kFkoxeFLBMFV07rk0ztp8TmuSRGkbwGvf1r+EJSor7+PLDYpR7IoaSk7Uvw88rmqIJpO8I9eaTkTvyLkI5fTn4TLb75p/644VBue0LCK/Wwu/4QNGloOjaJZZB2yHzAOlMjIab8e20qQ3poWAnzygXfIv8NAn7duIluzUP7zUaufLejvs5kNR1GDZ//HVH0ff9rwAAAP//dCKtA6cEAAA
    objectset.rio.cattle.io/id: fleet-cluster
    objectset.rio.cattle.io/owner-gvk: provisioning.cattle.io/v1, Kind=Cluster
    objectset.rio.cattle.io/owner-name: c-z925d
    objectset.rio.cattle.io/owner-namespace: fleet-default
    rancher.io/imported-cluster-version-management: 'false'
  creationTimestamp: '2027-01-01T04:29:13Z'
  finalizers:
  - fleet.cattle.io/cluster-finalizer
  generation: 2
  labels:
    cni: calico
    management.cattle.io/cluster-display-name: cluster1
    management.cattle.io/cluster-name: c-z925d
    objectset.rio.cattle.io/hash: bdd2ef3df963dbeeb45f4366c7a6005adc00168b
  managedFields:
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
    time: '2027-01-01T04:29:13Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:objectset.rio.cattle.io/applied: {}
          f:objectset.rio.cattle.io/id: {}
          f:objectset.rio.cattle.io/owner-gvk: {}
          f:objectset.rio.cattle.io/owner-name: {}
          f:objectset.rio.cattle.io/owner-namespace: {}
          f:rancher.io/imported-cluster-version-management: {}
        f:labels:
          .: {}
          f:cni: {}
          f:management.cattle.io/cluster-display-name: {}
          f:management.cattle.io/cluster-name: {}
          f:objectset.rio.cattle.io/hash: {}
      f:spec:
        .: {}
        f:agentAffinity:
          .: {}
          f:nodeAffinity:
            .: {}
            f:preferredDuringSchedulingIgnoredDuringExecution: {}
        f:agentPullSecrets: {}
        f:kubeConfigSecret: {}
        f:kubeConfigSecretNamespace: {}
    manager: rancher-part
    operation: Update
    time: '2027-01-01T04:29:13Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:agent: {}
        f:agentAffinityHash: {}
        f:agentDeployedGeneration: {}
        f:agentMigrated: {}
        f:agentNamespaceMigrated: {}
        f:agentTLSMode: {}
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
    time: '2027-01-01T04:30:34Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:agent:
          f:lastSeen: {}
          f:namespace: {}
    manager: fleetagent
    operation: Update
    subresource: status
    time: '2027-01-01T04:31:11Z'
  name: c-z925d
  namespace: fleet-default
  resourceVersion: '1149'
  uid: 19e31e3b-9903-4b9b-98e1-48995d6bf818
spec:
  agentAffinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - preference:
          matchExpressions:
          - key: fleet.cattle.io/agent
            operator: In
            values:
            - 'true'
        weight: 1
  agentPullSecrets: []
  clientID: b7d8ldz4dvnzpwr2l6pf8t8s7h5mcvh5j8kz4nvbb6pbp9rql7rndk
  kubeConfigSecret: c-z925d-kubeconfig
  kubeConfigSecretNamespace: fleet-default
status:
  agent:
    lastSeen: '2027-01-01T04:31:11Z'
    namespace: cattle-fleet-system
  agentAffinityHash: f50425c0999a8e18c2d104cdb8cb063762763f232f538b5a7c8bdb61
  agentDeployedGeneration: 0
  agentMigrated: true
  agentNamespaceMigrated: true
  agentTLSMode: strict
  apiServerCAHash: b23335d646b5dd180b90f74cfc736b87ef2541acf9950e78e67a1f9f
  apiServerURL: https://127.0.0.1:24526
  cattleNamespaceMigrated: true
  conditions:
  - lastUpdateTime: '2027-01-01T04:29:13Z'
    status: 'True'
    type: Processed
  - lastUpdateTime: '2027-01-01T04:30:34Z'
    status: 'True'
    type: Ready
  - lastUpdateTime: '2027-01-01T04:29:41Z'
    status: 'True'
    type: Imported
  - lastUpdateTime: '2027-01-01T04:29:27Z'
    status: 'True'
    type: Reconciled
  desiredReadyGitRepos: 0
  desiredReadyHelmOps: 0
  display:
    readyBundles: 1/1
  garbageCollectionInterval: 0s
  namespace: cluster-fleet-default-c-z925d-30b268ca9506
  readyGitRepos: 0
  readyHelmOps: 0
  resourceCounts:
    desiredReady: 6
    missing: 0
    modified: 0
    notReady: 0
    orphaned: 0
    ready: 6
    unknown: 0
    waitApplied: 0
  summary:
    desiredReady: 1
    ready: 1
