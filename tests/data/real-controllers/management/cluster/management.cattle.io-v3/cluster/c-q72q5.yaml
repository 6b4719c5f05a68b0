apiVersion: management.cattle.io/v3
kind: Cluster
metadata:
  name: c-q72q5
  uid: 84728fa4-3e51-47bd-bf52-dd623c76a926
  labels:
    cluster-api.cattle.io/capi-cluster-owner: cluster1
    cluster-api.cattle.io/capi-cluster-owner-ns: default
    cluster-api.cattle.io/owned: ''
    cni: calico
  finalizers:
  - capicluster.turtles.cattle.io
  generation: 1
  creationTimestamp: '2026-12-31T22:17:45Z'
  annotations:
    provisioning.cattle.io/externally-managed: 'true'
spec:
  displayName: cluster1
