apiVersion: management.cattle.io/v3
kind: Cluster
metadata:
  name: c-4vddb
  uid: bb2483c2-0c01-40b3-abed-1bc6ac972c52
  labels:
    cluster-api.cattle.io/capi-cluster-owner: cluster1
    cluster-api.cattle.io/capi-cluster-owner-ns: default
    cluster-api.cattle.io/owned: ''
    cni: calico
  finalizers:
  - capicluster.turtles.cattle.io
  generation: 1
  creationTimestamp: '2026-12-31T22:39:29Z'
  annotations:
    provisioning.cattle.io/externally-managed: 'true'
spec:
  displayName: cluster1
