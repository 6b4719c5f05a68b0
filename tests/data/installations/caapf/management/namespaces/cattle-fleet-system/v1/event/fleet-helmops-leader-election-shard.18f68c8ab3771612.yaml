apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:28Z'
involvedObject:
  apiVersion: coordination.k8s.io/v1
  kind: Lease
  name: fleet-helmops-leader-election-shard
  namespace: cattle-fleet-system
  resourceVersion: '763'
  uid: 540f9181-400a-459d-bff5-79e052910e89
kind: Event
lastTimestamp: '2027-01-01T05:00:28Z'
message: vm_68eff8eb-1a69-4de2-a0e3-297891ff9bb9 became leader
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
  name: fleet-helmops-leader-election-shard.18f68c8ab3771612
  namespace: cattle-fleet-system
  resourceVersion: '765'
  uid: b8f822ad-5f1c-480b-b7f9-2d7a7750c57a
reason: LeaderElection
reportingComponent: vm_68eff8eb-1a69-4de2-a0e3-297891ff9bb9
reportingInstance: ''
source:
  component: vm_68eff8eb-1a69-4de2-a0e3-297891ff9bb9
type: Normal
