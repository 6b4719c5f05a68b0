action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:29.350150Z'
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
  creationTimestamp: '2027-01-01T05:00:29Z'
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
    time: '2027-01-01T05:00:29Z'
  name: default.18f68c8ae49fe05a
  namespace: classes
  resourceVersion: '827'
  uid: 9f733804-b285-4512-a7ec-b819035da4d5
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
