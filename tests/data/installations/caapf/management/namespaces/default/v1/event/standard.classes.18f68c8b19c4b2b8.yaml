action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:30.241755Z'
firstTimestamp: null
involvedObject:
  apiVersion: fleet.cattle.io/v1alpha1
  kind: ClusterGroup
  name: standard.classes
  namespace: default
  uid: 5ec7615f-82d4-4a00-85b3-a991c32d1192
kind: Event
lastTimestamp: null
message: Updated `fleet.cattle.io/v1alpha1/ClusterGroup` object `standard.classes`
  in `default`
metadata:
  creationTimestamp: '2027-01-01T05:00:30Z'
  managedFields:
  - apiVersion: events.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:action: {}
      f:eventTime: {}
      f:note: {}
      f:reason: {}
      f:regarding: {}
      f:reportingController: {}
      f:reportingInstance: {}
      f:type: {}
    manager: unknown
    operation: Update
    time: '2027-01-01T05:00:30Z'
  name: standard.classes.18f68c8b19c4b2b8
  namespace: default
  resourceVersion: '830'
  uid: 5d9a2d5e-a052-4f26-b080-890346f3c469
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
