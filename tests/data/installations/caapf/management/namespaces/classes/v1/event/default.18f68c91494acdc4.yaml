action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:56.808877Z'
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
  creationTimestamp: '2027-01-01T05:00:56Z'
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
    time: '2027-01-01T05:00:56Z'
  name: default.18f68c91494acdc4
  namespace: classes
  resourceVersion: '1145'
  uid: 5fa65c78-ac5f-450e-9375-295d7723364e
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
