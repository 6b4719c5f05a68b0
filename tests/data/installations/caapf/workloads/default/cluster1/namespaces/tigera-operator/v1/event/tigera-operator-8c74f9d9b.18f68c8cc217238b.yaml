apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:37Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: tigera-operator-8c74f9d9b
  namespace: tigera-operator
  resourceVersion: '1020'
  uid: 26c7a790-098b-4b80-b83c-f448ac320762
kind: Event
lastTimestamp: '2027-01-01T05:00:37Z'
message: 'Created pod: tigera-operator-8c74f9d9b-4sfrj'
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:count: {}
      f:firstTimestamp: {}
      f:involvedObject: {}
      f:lastTimestamp: {}
      f:message: {}
      f:reason: {}
      f:reportingComponent: {}
      f:source:
        f:component: {}
      f:type: {}
    manager: kube-controller-manager
    operation: Update
    time: '2027-01-01T05:00:37Z'
  name: tigera-operator-8c74f9d9b.18f68c8cc217238b
  namespace: tigera-operator
  resourceVersion: '1028'
  uid: 4e464d10-ff57-45b0-a791-104a94095f40
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
