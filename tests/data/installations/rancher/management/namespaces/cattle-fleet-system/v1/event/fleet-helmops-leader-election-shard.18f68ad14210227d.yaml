apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:28:52Z'
involvedObject:
  apiVersion: coordination.k8s.io/v1
  kind: Lease
  name: fleet-helmops-leader-election-shard
  namespace: cattle-fleet-system
  resourceVersion: '777'
  uid: 008b8faf-f000-4843-af3b-6018c7f19a54
kind: Event
lastTimestamp: '2027-01-01T04:28:52Z'
message: vm_2456ccb1-1f89-4c6c-b9e2-da9eb9984262 became leader
metadata:
  creationTimestamp: '2027-01-01T04:28:52Z'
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
    time: '2027-01-01T04:28:52Z'
  name: fleet-helmops-leader-election-shard.18f68ad14210227d
  namespace: cattle-fleet-system
  resourceVersion: '783'
  uid: 968917c9-ebf5-4c6e-b27a-7963218ed7d7
reason: LeaderElection
reportingComponent: vm_2456ccb1-1f89-4c6c-b9e2-da9eb9984262
reportingInstance: ''
source:
  component: vm_2456ccb1-1f89-4c6c-b9e2-da9eb9984262
type: Normal
