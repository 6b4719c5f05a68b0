apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterRegistration
metadata:
  name: request-hcqp4
  namespace: default
  uid: 20e4a90f-332c-43b5-8f86-025893568768
  labels:
    fleet.cattle.io/registration-token: import-token-cluster1
  generation: 1
  creationTimestamp: '2027-01-01T05:00:32Z'
  ownerReferences:
  - apiVersion: fleet.cattle.io/v1alpha1
    kind: Cluster
    name: cluster1
    uid: 83cfd393-3299-4396-876b-f7236587952c
  managedFields:
  - time: '2027-01-01T05:00:32Z'
status:
  clusterName: cluster1
  granted: true
