apiVersion: v1
kind: Namespace
metadata:
  annotations:
    fleet.cattle.io/cluster: cluster1
    fleet.cattle.io/cluster-namespace: default
  creationTimestamp: '2027-01-01T05:00:28Z'
  labels:
    fleet.cattle.io/managed: 'true'
    kubernetes.io/metadata.name: cluster-default-cluster1-dc6bc105fa6c
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:fleet.cattle.io/cluster: {}
          f:fleet.cattle.io/cluster-namespace: {}
        f:labels:
          .: {}
          f:fleet.cattle.io/managed: {}
          f:kubernetes.io/metadata.name: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:28Z'
  name: cluster-default-cluster1-dc6bc105fa6c
  resourceVersion: '777'
  uid: dd664ce6-22d8-478c-9e34-ce69938508d6
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
