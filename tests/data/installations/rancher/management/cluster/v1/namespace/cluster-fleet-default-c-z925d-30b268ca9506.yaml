apiVersion: v1
kind: Namespace
metadata:
  annotations:
    fleet.cattle.io/cluster: c-z925d
    fleet.cattle.io/cluster-namespace: fleet-default
  creationTimestamp: '2027-01-01T04:29:13Z'
  labels:
    fleet.cattle.io/managed: 'true'
    kubernetes.io/metadata.name: cluster-fleet-default-c-z925d-30b268ca9506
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
    time: '2027-01-01T04:29:13Z'
  name: cluster-fleet-default-c-z925d-30b268ca9506
  resourceVersion: '835'
  uid: c36ff084-5bba-4f6d-aa11-683adb3371ff
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
