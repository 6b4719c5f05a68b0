apiVersion: fleet.cattle.io/v1alpha1
kind: Cluster
metadata:
  name: c-z925d
  namespace: fleet-default
  uid: 19e31e3b-9903-4b9b-98e1-48995d6bf818
  labels:
    cni: calico
    management.cattle.io/cluster-display-name: cluster1
    management.cattle.io/cluster-name: c-z925d
    objectset.rio.cattle.io/hash: bdd2ef3df963dbeeb45f4366c7a6005adc00168b
  finalizers:
  - fleet.cattle.io/cluster-finalizer
  generation: 2
  creationTimestamp: '2027-01-01T04:29:13Z'
  annotations:
    objectset.rio.cattle.io/applied: hidden-3bd3899d2ce0
    objectset.rio.cattle.io/id: fleet-cluster
    objectset.rio.cattle.io/owner-gvk: hidden-6e212760d274
    objectset.rio.cattle.io/owner-name: hidden-015d604ada90
    objectset.rio.cattle.io/owner-namespace: hidden-b19faa7525a9
    rancher.io/imported-cluster-version-management: hidden-12fa39af3b8e
  managedFields:
  - manager: rancher-part
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:cni: {}
          f:management.cattle.io/cluster-display-name: {}
          f:management.cattle.io/cluster-name: {}
          f:objectset.rio.cattle.io/hash: {}
      f:spec: {}
  - time: '2027-01-01T04:29:13Z'
spec:
  kubeConfigSecret: c-z925d-kubeconfig
  kubeConfigSecretNamespace: fleet-default
  clientID: hidden-a80ab27ea4a8
status:
  namespace: cluster-fleet-default-c-z925d-30b268ca9506
  agent:
    lastSeen: '2027-01-01T04:31:11Z'
    namespace: cattle-fleet-system
  summary:
    ready: 1
    desiredReady: 1
  conditions:
  - type: Processed
    status: 'True'
    lastUpdateTime: '2027-01-01T04:29:13Z'
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T04:30:34Z'
  - type: Imported
    status: 'True'
    lastUpdateTime: '2027-01-01T04:29:41Z'
  - type: Reconciled
    status: 'True'
    lastUpdateTime: '2027-01-01T04:29:27Z'
