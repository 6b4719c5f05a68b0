apiVersion: v1
kind: Namespace
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/3yNQU7AIBRE7/LXUquBItzmA78WQ6Ep48I0vbshXetuJjN576JdwInB5C/iWhsYudU+agtfEtEF05nbFBkoMuX2mhN5WosIFH9KhQqtoePkQz0n9Yz9p0N2ul+ocJDyL3PjvpEnJ85wCEFc0iwmrs7ZoN9nqxeTrNOLfBg7v7kBrbwLefpD2Q+J5K+RwPge8vv+DQAA//+4Jzcq7wAAAA
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
  creationTimestamp: '2027-01-01T05:00:31Z'
  labels:
    kubernetes.io/metadata.name: cattle-fleet-system
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:objectset.rio.cattle.io/applied: {}
          f:objectset.rio.cattle.io/id: {}
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
          f:objectset.rio.cattle.io/hash: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:31Z'
  name: cattle-fleet-system
  resourceVersion: '837'
  uid: 27c0dd2b-f79f-48c7-8503-a926afb75c7a
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
