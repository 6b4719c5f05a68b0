action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:28.945476Z'
firstTimestamp: null
involvedObject:
  apiVersion: fleet.cattle.io/v1alpha1
  kind: BundleNamespaceMapping
  name: default
  namespace: classes
kind: Event
lastTimestamp: null
message: Updated `fleet.cattle.io/v1alpha1/BundleNamespaceMapping` object `default`
  in `classes`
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
  name: default.18f68c8acc810b19
  namespace: classes
  resourceVersion: '796'
  uid: b8f10049-5b3d-4806-84af-a89582b6914e
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
