apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:27Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: fleet-agent-748d6c8db4
  namespace: cattle-fleet-system
  resourceVersion: '931'
  uid: b97d2fde-243c-4fd2-ae80-24bb560dbcfc
kind: Event
lastTimestamp: '2027-01-01T04:29:27Z'
message: 'Created pod: fleet-agent-748d6c8db4-5lqbb'
metadata:
  creationTimestamp: '2027-01-01T04:29:27Z'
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
    time: '2027-01-01T04:29:27Z'
  name: fleet-agent-748d6c8db4.18f68ad95c3e6309
  namespace: cattle-fleet-system
  resourceVersion: '935'
  uid: 3c968139-c87f-4f66-bb5b-4b9bbf580701
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
