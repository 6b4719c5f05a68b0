action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:32.268200Z'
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
  creationTimestamp: '2027-01-01T05:00:32Z'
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
    time: '2027-01-01T05:00:32Z'
  name: default.18f68c8b928dc861
  namespace: classes
  resourceVersion: '995'
  uid: bb2b886f-ec37-4475-b0af-ca0377b23c8f
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
