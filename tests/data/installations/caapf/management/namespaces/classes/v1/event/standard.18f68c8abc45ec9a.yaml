action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:28.673166Z'
firstTimestamp: null
involvedObject:
  apiVersion: fleet.cattle.io/v1alpha1
  kind: ClusterGroup
  name: standard
  namespace: classes
kind: Event
lastTimestamp: null
message: Updated `fleet.cattle.io/v1alpha1/ClusterGroup` object `standard` in `classes`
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
  name: standard.18f68c8abc45ec9a
  namespace: classes
  resourceVersion: '771'
  uid: 19847d42-af10-423b-8b3f-0c5b5483b631
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
