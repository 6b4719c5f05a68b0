action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:51.862381Z'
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
  creationTimestamp: '2027-01-01T05:00:51Z'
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
    time: '2027-01-01T05:00:51Z'
  name: default.18f68c90227542a8
  namespace: classes
  resourceVersion: '1140'
  uid: 716c0ba0-a273-4056-8d60-e73ba92fdeaa
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
