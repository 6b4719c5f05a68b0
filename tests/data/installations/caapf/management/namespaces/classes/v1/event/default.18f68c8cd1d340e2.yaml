action: Creating
apiVersion: v1
eventTime: '2027-01-01T05:00:37.624684Z'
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
  name: default.18f68c8cd1d340e2
  namespace: classes
  resourceVersion: '1072'
  uid: 4505f22c-acf7-4f4c-9fbe-f4b93c0f3873
reason: Updated
reportingComponent: caapf-controller
reportingInstance: vm
source: {}
type: Normal
