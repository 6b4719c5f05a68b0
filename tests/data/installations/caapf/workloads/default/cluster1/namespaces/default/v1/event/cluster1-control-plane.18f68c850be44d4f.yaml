apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:04Z'
involvedObject:
  apiVersion: v1
  kind: Node
  name: cluster1-control-plane
  uid: c009b470-afb5-4967-a99a-27d5efddebe6
kind: Event
lastTimestamp: '2027-01-01T05:00:04Z'
message: 'Node cluster1-control-plane event: Registered Node cluster1-control-plane
  in Controller'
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
  name: cluster1-control-plane.18f68c850be44d4f
  namespace: default
  resourceVersion: '569'
  uid: ea68d90e-714f-4c33-8a25-e16d7e23198d
reason: RegisteredNode
reportingComponent: node-controller
reportingInstance: ''
source:
  component: node-controller
type: Normal
