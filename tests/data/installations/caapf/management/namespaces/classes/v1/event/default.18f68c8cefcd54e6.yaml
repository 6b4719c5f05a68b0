action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:38.127613Z'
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
  creationTimestamp: '2027-01-01T05:00:38Z'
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
    time: '2027-01-01T05:00:38Z'
  name: default.18f68c8cefcd54e6
  namespace: classes
  resourceVersion: '1095'
  uid: 2c7e27f5-3580-4066-817c-451e4f569332
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
