apiVersion: v1
kind: Namespace
metadata:
  name: cluster-default-cluster1-dc6bc105fa6c
  uid: 0226130b-7fea-48a3-871e-d568915e4339
  labels:
    fleet.cattle.io/managed: 'true'
    kubernetes.io/metadata.name: cluster-default-cluster1-dc6bc105fa6c
  creationTimestamp: '2026-12-31T22:39:30Z'
  annotations:
    fleet.cattle.io/cluster: cluster1
    fleet.cattle.io/cluster-namespace: default
