action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:28.779413Z'
firstTimestamp: null
involvedObject:
  apiVersion: fleet.cattle.io/v1alpha1
  kind: Cluster
  name: cluster1
  namespace: default
kind: Event
lastTimestamp: null
message: Updated `fleet.cattle.io/v1alpha1/Cluster` object `cluster1` in `default`
metadata:
  creationTimestamp: '2027-01-01T05:00:28Z'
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
    time: '2027-01-01T05:00:28Z'
  name: cluster1.18f68c8ac29b2017
  namespace: default
  resourceVersion: '778'
  uid: 14ff9ebb-f095-47b7-909b-d240aed78c63
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
