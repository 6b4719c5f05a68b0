apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:28Z'
involvedObject:
  apiVersion: coordination.k8s.io/v1
  kind: Lease
  name: fleet-controller-leader-election-shard
  namespace: cattle-fleet-system
  resourceVersion: '766'
  uid: 663def98-56b0-4ea1-9804-3b26f724f908
kind: Event
lastTimestamp: '2027-01-01T05:00:28Z'
message: vm_042b28bb-3e5a-482b-b37c-662189acf05b became leader
metadata:
  creationTimestamp: '2027-01-01T05:00:28Z'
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
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:28Z'
  name: fleet-controller-leader-election-shard.18f68c8ab8dead0b
  namespace: cattle-fleet-system
  resourceVersion: '768'
  uid: be8e9276-804e-4bc8-a6ad-018b28195d7f
reason: LeaderElection
reportingComponent: vm_042b28bb-3e5a-482b-b37c-662189acf05b
reportingInstance: ''
source:
  component: vm_042b28bb-3e5a-482b-b37c-662189acf05b
type: Normal
