apiVersion: v1
kind: Namespace
metadata:
  name: cluster-default-cluster1-dc6bc105fa6c
  uid: db04166a-49f9-443d-bcf7-335faa8188c6
  labels:
    fleet.cattle.io/managed: 'true'
    kubernetes.io/metadata.name: cluster-default-cluster1-dc6bc105fa6c
  creationTimestamp: '2026-12-31T22:17:46Z'
  annotations:
    fleet.cattle.io/cluster: cluster1
    fleet.cattle.io/cluster-namespace: default
