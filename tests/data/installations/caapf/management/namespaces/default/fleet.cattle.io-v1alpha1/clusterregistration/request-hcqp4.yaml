apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterRegistration
metadata:
  creationTimestamp: '2027-01-01T05:00:32Z'
  generateName: request-
  generation: 1
  labels:
    fleet.cattle.io/registration-token: import-token-cluster1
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
          f:clusterclass-name.fleet.addons.cluster.x-k8s.io: {}
          f:clusterclass-namespace.fleet.addons.cluster.x-k8s.io: {}
          f:cni: {}
          f:fleet.cattle.io/created-by-agent-pod: {}
    manager: fleetagent
    operation: Update
    time: '2027-01-01T05:00:32Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:ownerReferences:
          .: {}
          k:{"uid":"83cfd393-3299-4396-876b-f7236587952c"}: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:32Z'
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
    time: '2027-01-01T05:00:34Z'
  name: request-hcqp4
  namespace: default
  ownerReferences:
  - apiVersion: fleet.cattle.io/v1alpha1
    kind: Cluster
    name: cluster1
    uid: 83cfd393-3299-4396-876b-f7236587952c
  resourceVersion: '1011'
  uid: 20e4a90f-332c-43b5-8f86-025893568768
spec:
  clientID: fmvg798lk5crffr9wl52b4lqml7fflvswbjdhgqbb2njw8x2g2nh4f
  clientRandom: rvmqnrlhsd99zvb98zr478whtpkn8w54qg86lcc276ld7phbvtzn2b
  clusterLabels:
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    cni: calico
    fleet.cattle.io/created-by-agent-pod: ''
status:
  clusterName: cluster1
  granted: true
