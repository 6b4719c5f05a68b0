apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:28:22Z'
involvedObject:
  apiVersion: v1
  kind: Node
  name: cluster1-worker
  uid: f833105d-1264-4f72-ae1c-fc3442f8d7d5
kind: Event
lastTimestamp: '2027-01-01T04:28:22Z'
message: 'Node cluster1-worker event: Registered Node cluster1-worker in Controller'
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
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
    time: '2027-01-01T04:28:22Z'
  name: cluster1-worker.18f68aca4f997973
  namespace: default
  resourceVersion: '565'
  uid: d64deef4-e84e-43cf-8031-3aeec6a8f5d9
reason: RegisteredNode
reportingComponent: node-controller
reportingInstance: ''
source:
  component: node-controller
type: Normal
