apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterRegistration
metadata:
  creationTimestamp: '2027-01-01T04:30:27Z'
  generateName: request-
  generation: 1
  labels:
    fleet.cattle.io/registration-token: import-token-c-z925d
  managedFields:
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:generateName: {}
        f:labels:
          .: {}
          f:fleet.cattle.io/registration-token: {}
      f:spec:
        .: {}
        f:clientID: {}
        f:clientRandom: {}
        f:clusterLabels:
          .: {}
          f:cni: {}
          f:fleet.cattle.io/created-by-agent-pod: {}
    manager: fleetagent
    operation: Update
    time: '2027-01-01T04:30:27Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:ownerReferences:
          .: {}
          k:{"uid":"19e31e3b-9903-4b9b-98e1-48995d6bf818"}: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T04:30:27Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:clusterName: {}
        f:granted: {}
    manager: fleetcontroller
    operation: Update
    subresource: status
    time: '2027-01-01T04:30:29Z'
  name: request-65qlf
  namespace: fleet-default
  ownerReferences:
  - apiVersion: fleet.cattle.io/v1alpha1
    kind: Cluster
    name: c-z925d
    uid: 19e31e3b-9903-4b9b-98e1-48995d6bf818
  resourceVersion: '1100'
  uid: 14c8b5cb-3d1d-440d-bc49-ac4494a68f05
spec:
  clientID: b7d8ldz4dvnzpwr2l6pf8t8s7h5mcvh5j8kz4nvbb6pbp9rql7rndk
  clientRandom: z2bf57q6x8dzbgv4schzlkflpnvldmxxgbcsh6rssb9t9h8xbvtcml
  clusterLabels:
    cni: calico
    fleet.cattle.io/created-by-agent-pod: ''
status:
  clusterName: c-z925d
  granted: true
