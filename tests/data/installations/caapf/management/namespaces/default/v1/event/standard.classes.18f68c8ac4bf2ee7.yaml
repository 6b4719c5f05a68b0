action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:28.815331Z'
firstTimestamp: null
involvedObject:
  apiVersion: fleet.cattle.io/v1alpha1
  kind: ClusterGroup
  name: standard.classes
  namespace: default
kind: Event
lastTimestamp: null
message: Updated `fleet.cattle.io/v1alpha1/ClusterGroup` object `standard.classes`
  in `default`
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
  name: standard.classes.18f68c8ac4bf2ee7
  namespace: default
  resourceVersion: '782'
  uid: eb235c5b-440e-491e-a7d1-0a0ffdcfdc3b
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
