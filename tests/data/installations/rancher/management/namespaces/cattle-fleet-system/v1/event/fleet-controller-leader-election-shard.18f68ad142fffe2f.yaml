apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:28:52Z'
involvedObject:
  apiVersion: coordination.k8s.io/v1
  kind: Lease
  name: fleet-controller-leader-election-shard
  namespace: cattle-fleet-system
  resourceVersion: '781'
  uid: 42b509e0-00bb-448e-9bfa-b4523b95c500
kind: Event
lastTimestamp: '2027-01-01T04:28:52Z'
message: vm_10453e0d-e733-4bac-a281-1e1fbbba7570 became leader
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
  name: fleet-controller-leader-election-shard.18f68ad142fffe2f
  namespace: cattle-fleet-system
  resourceVersion: '784'
  uid: 27869ec3-d8ea-489c-a3e2-70a519022a08
reason: LeaderElection
reportingComponent: vm_10453e0d-e733-4bac-a281-1e1fbbba7570
reportingInstance: ''
source:
  component: vm_10453e0d-e733-4bac-a281-1e1fbbba7570
type: Normal
