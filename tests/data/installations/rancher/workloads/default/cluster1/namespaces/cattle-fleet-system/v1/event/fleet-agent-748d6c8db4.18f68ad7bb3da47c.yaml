apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:20Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: fleet-agent-748d6c8db4
  namespace: cattle-fleet-system
  resourceVersion: '878'
  uid: a77a77eb-d0ab-4c1e-bda6-6b97fd2fb433
kind: Event
lastTimestamp: '2027-01-01T04:29:20Z'
message: 'Created pod: fleet-agent-748d6c8db4-jbngz'
metadata:
  creationTimestamp: '2027-01-01T04:29:20Z'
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
    time: '2027-01-01T04:29:20Z'
  name: fleet-agent-748d6c8db4.18f68ad7bb3da47c
  namespace: cattle-fleet-system
  resourceVersion: '884'
  uid: 36e061f0-1c1c-461e-ae1a-7b47c88ce329
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
