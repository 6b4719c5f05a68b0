action: Binding
apiVersion: v1
eventTime: '2027-01-01T05:00:31.118804Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: fleet-agent-69498fd4c8-lqgb6
  namespace: cattle-fleet-system
  resourceVersion: '853'
  uid: 9024e218-a1b5-4059-956f-3bef2b0d5afe
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-fleet-system/fleet-agent-69498fd4c8-lqgb6 to
  cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T05:00:31Z'
  managedFields:
  - apiVersion: events.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:action: {}
      f:eventTime: {}
      f:note: {}
      f:reason: {}
      f:regarding: {}
      f:reportingController: {}
      f:reportingInstance: {}
      f:type: {}
    manager: kube-scheduler
    operation: Update
    time: '2027-01-01T05:00:31Z'
  name: fleet-agent-69498fd4c8-lqgb6.18f68c8b4e0b800b
  namespace: cattle-fleet-system
  resourceVersion: '858'
  uid: cc48b018-f01c-491f-a681-96117103946c
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
