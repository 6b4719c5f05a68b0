action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:30.265478Z'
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
  name: default.18f68c8b1b2eae96
  namespace: classes
  resourceVersion: '831'
  uid: a99da323-8a19-4c74-9000-fcbc4be608c8
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
