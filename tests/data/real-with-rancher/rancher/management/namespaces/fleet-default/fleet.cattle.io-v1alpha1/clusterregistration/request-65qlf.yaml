apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterRegistration
metadata:
  name: request-65qlf
  namespace: fleet-default
  uid: 14c8b5cb-3d1d-440d-bc49-ac4494a68f05
  labels:
    fleet.cattle.io/registration-token: import-token-c-z925d
  generation: 1
  creationTimestamp: '2027-01-01T04:30:27Z'
  ownerReferences:
  - apiVersion: fleet.cattle.io/v1alpha1
    kind: Cluster
    name: c-z925d
    uid: 19e31e3b-9903-4b9b-98e1-48995d6bf818
  managedFields:
  - time: '2027-01-01T04:30:27Z'
status:
  clusterName: c-z925d
  granted: true
