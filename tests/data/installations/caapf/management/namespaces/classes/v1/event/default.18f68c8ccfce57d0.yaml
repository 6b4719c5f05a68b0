action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:37.590808Z'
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
  creationTimestamp: '2027-01-01T05:00:37Z'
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
    time: '2027-01-01T05:00:37Z'
  name: default.18f68c8ccfce57d0
  namespace: classes
  resourceVersion: '1071'
  uid: 8e5009cc-ee91-4776-a44d-f80e5ff9bc91
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
