apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:32Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: fleet-agent-69498fd4c8
  namespace: cattle-fleet-system
  resourceVersion: '979'
  uid: 2d9db7e0-3fdd-44d4-9c2b-c4c5d37f6520
kind: Event
lastTimestamp: '2027-01-01T05:00:32Z'
message: 'Created pod: fleet-agent-69498fd4c8-4hzhb'
metadata:
  creationTimestamp: '2027-01-01T05:00:32Z'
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
    time: '2027-01-01T05:00:32Z'
  name: fleet-agent-69498fd4c8.18f68c8b8d35369f
  namespace: cattle-fleet-system
  resourceVersion: '984'
  uid: 3e32a0b3-cf2e-4dd2-8abf-44d2d046d354
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
