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
    objectset.rio.cattle.io/applied: hidden-fef68b273b66
    objectset.rio.cattle.io/id: fleet-cluster
    objectset.rio.cattle.io/owner-gvk: hidden-6818a75a9026
    objectset.rio.cattle.io/owner-name: hidden-0994d0507b94
    objectset.rio.cattle.io/owner-namespace: hidden-af981dcbd6a2
    rancher.io/imported-cluster-version-management: hidden-89f32e3edae0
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
  clientID: hidden-7152679284ef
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
