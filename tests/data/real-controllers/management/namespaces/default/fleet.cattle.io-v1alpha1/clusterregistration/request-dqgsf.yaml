apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterRegistration
metadata:
  name: request-dqgsf
  namespace: default
  uid: e2dbe43f-26e4-4052-bf8b-aa121af7fcfc
  labels:
    fleet.cattle.io/registration-token: import-token-cluster1
  generation: 1
  creationTimestamp: '2026-12-31T22:40:17Z'
  ownerReferences:
  - apiVersion: fleet.cattle.io/v1alpha1
    kind: Cluster
    name: cluster1
    uid: 7d84a4bf-9d43-4bbb-ba4e-0967b12cf04c
status:
  clusterName: cluster1
  granted: true
