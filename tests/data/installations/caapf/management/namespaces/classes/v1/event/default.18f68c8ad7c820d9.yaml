action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:29.134684Z'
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
  name: default.18f68c8ad7c820d9
  namespace: classes
  resourceVersion: '810'
  uid: eef1e3e6-4e75-4a44-91ce-bbba615ecb29
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
