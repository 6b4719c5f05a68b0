apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:04Z'
involvedObject:
  apiVersion: v1
  kind: Node
  name: cluster1-worker
  uid: f9d3d512-505c-4cc7-ae18-720013600491
kind: Event
lastTimestamp: '2027-01-01T05:00:04Z'
message: 'Node cluster1-worker event: Registered Node cluster1-worker in Controller'
metadata:
  creationTimestamp: '2027-01-01T05:00:04Z'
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
    time: '2027-01-01T05:00:04Z'
  name: cluster1-worker.18f68c850be641dc
  namespace: default
  resourceVersion: '570'
  uid: 66e43098-9fdd-4e30-ae70-112af7ad0f3d
reason: RegisteredNode
reportingComponent: node-controller
reportingInstance: ''
source:
  component: node-controller
type: Normal
