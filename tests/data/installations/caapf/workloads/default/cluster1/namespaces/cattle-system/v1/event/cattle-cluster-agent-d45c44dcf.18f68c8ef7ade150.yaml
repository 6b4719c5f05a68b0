apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:46Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: cattle-cluster-agent-d45c44dcf
  namespace: cattle-system
  resourceVersion: '1113'
  uid: d7b4951c-8155-4047-9ee3-8bd3accc6e2e
kind: Event
lastTimestamp: '2027-01-01T05:00:46Z'
message: 'Created pod: cattle-cluster-agent-d45c44dcf-vgchb'
metadata:
  creationTimestamp: '2027-01-01T05:00:46Z'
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
    time: '2027-01-01T05:00:46Z'
  name: cattle-cluster-agent-d45c44dcf.18f68c8ef7ade150
  namespace: cattle-system
  resourceVersion: '1119'
  uid: 3f4ae721-750a-41c5-a1e2-49b6e9c69567
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
