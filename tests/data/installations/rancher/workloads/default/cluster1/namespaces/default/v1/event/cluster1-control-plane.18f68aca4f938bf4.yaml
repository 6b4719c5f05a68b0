apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:28:22Z'
involvedObject:
  apiVersion: v1
  kind: Node
  name: cluster1-control-plane
  uid: daadbe2c-9f01-44af-84f1-39f59964c36d
kind: Event
lastTimestamp: '2027-01-01T04:28:22Z'
message: 'Node cluster1-control-plane event: Registered Node cluster1-control-plane
  in Controller'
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
  name: cluster1-control-plane.18f68aca4f938bf4
  namespace: default
  resourceVersion: '559'
  uid: 94754244-a46f-45a5-877d-979c95f0376e
reason: RegisteredNode
reportingComponent: node-controller
reportingInstance: ''
source:
  component: node-controller
type: Normal
