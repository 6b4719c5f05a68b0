apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:34Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: fleet-agent-748d6c8db4
  namespace: cattle-fleet-system
  resourceVersion: '983'
  uid: c72d471c-dfe7-40fd-9f05-b10454581b34
kind: Event
lastTimestamp: '2027-01-01T04:29:34Z'
message: 'Created pod: fleet-agent-748d6c8db4-7kv96'
metadata:
  creationTimestamp: '2027-01-01T04:29:34Z'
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
    time: '2027-01-01T04:29:34Z'
  name: fleet-agent-748d6c8db4.18f68adb006b8fec
  namespace: cattle-fleet-system
  resourceVersion: '988'
  uid: 6dd9d33c-c55a-423a-9aa6-601d38b26419
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
