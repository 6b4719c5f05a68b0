action: Binding
apiVersion: v1
eventTime: '2027-01-01T05:00:32.196957Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: fleet-agent-69498fd4c8-4hzhb
  namespace: cattle-fleet-system
  resourceVersion: '982'
  uid: 31c5c326-0e4d-42c1-ae24-ec0285ffdd55
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-fleet-system/fleet-agent-69498fd4c8-4hzhb to
  cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T05:00:32Z'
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
    time: '2027-01-01T05:00:32Z'
  name: fleet-agent-69498fd4c8-4hzhb.18f68c8b8e4ed0c3
  namespace: cattle-fleet-system
  resourceVersion: '988'
  uid: 8f12c61c-7550-46ce-8c40-462b6310342a
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
