apiVersion: management.cattle.io/v3
kind: Cluster
metadata:
  name: c-jhsbv
  uid: 0a1b2e56-75f1-489a-8840-f8861e3cfc96
  labels:
    cluster-api.cattle.io/capi-cluster-owner: cluster1
    cluster-api.cattle.io/capi-cluster-owner-ns: default
    cluster-api.cattle.io/owned: ''
    cni: calico
  finalizers:
  - capicluster.turtles.cattle.io
  generation: 1
  creationTimestamp: '2027-01-01T05:00:28Z'
  annotations:
    provisioning.cattle.io/externally-managed: 'true'
  managedFields:
  - time: '2027-01-01T05:00:28Z'
spec:
  displayName: cluster1
status:
  conditions:
  - type: Pending
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:49Z'
  - type: Provisioned
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:49Z'
  - type: Waiting
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:49Z'
  - type: AgentDeployed
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:49Z'
  - type: Connected
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:49Z'
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:49Z'
