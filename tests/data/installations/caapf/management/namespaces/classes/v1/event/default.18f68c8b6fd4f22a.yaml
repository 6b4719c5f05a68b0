action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:31.685661Z'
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
  creationTimestamp: '2027-01-01T05:00:31Z'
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
    time: '2027-01-01T05:00:31Z'
  name: default.18f68c8b6fd4f22a
  namespace: classes
  resourceVersion: '917'
  uid: e0fadc68-0dcc-4bbe-9ed0-f1d0bb37b751
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
