apiVersion: management.cattle.io/v3
kind: Cluster
metadata:
  name: c-z925d
  uid: 96916a8c-2291-4999-b760-7c296e838ec1
  labels:
    cluster-api.cattle.io/capi-cluster-owner: cluster1
    cluster-api.cattle.io/capi-cluster-owner-ns: default
    cluster-api.cattle.io/owned: ''
    cni: calico
  finalizers:
  - capicluster.turtles.cattle.io
  generation: 2
  creationTimestamp: '2027-01-01T04:28:52Z'
  annotations: {}
  managedFields:
  - time: '2027-01-01T04:29:11Z'
spec:
  displayName: cluster1
  fleetWorkspaceName: fleet-default
status:
  conditions:
  - type: Pending
    status: 'True'
    lastUpdateTime: '2027-01-01T04:29:12Z'
  - type: Provisioned
    status: 'True'
    lastUpdateTime: '2027-01-01T04:29:12Z'
  - type: Waiting
    status: 'True'
    lastUpdateTime: '2027-01-01T04:29:12Z'
  - type: AgentDeployed
    status: 'True'
    lastUpdateTime: '2027-01-01T04:29:12Z'
  - type: Connected
    status: 'True'
    lastUpdateTime: '2027-01-01T04:29:12Z'
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T04:29:12Z'
