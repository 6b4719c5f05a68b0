action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:28.850701Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Namespace
  name: default
kind: Event
lastTimestamp: null
message: Updated `v1/Namespace` object `default` in `cluster scope`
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
  name: default.18f68c8ac6dae522
  namespace: default
  resourceVersion: '787'
  uid: d1953fbf-e9f9-486f-a9fd-8eaaee7e4bb0
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
