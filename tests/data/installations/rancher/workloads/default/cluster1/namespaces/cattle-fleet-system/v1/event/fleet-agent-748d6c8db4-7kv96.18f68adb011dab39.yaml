action: Binding
apiVersion: v1
eventTime: '2027-01-01T04:29:34.402257Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: fleet-agent-748d6c8db4-7kv96
  namespace: cattle-fleet-system
  resourceVersion: '985'
  uid: 9b2e6185-0c1a-4ac3-9f6f-be44fa6b7c41
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-fleet-system/fleet-agent-748d6c8db4-7kv96 to
  cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T04:29:34Z'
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
    time: '2027-01-01T04:29:34Z'
  name: fleet-agent-748d6c8db4-7kv96.18f68adb011dab39
  namespace: cattle-fleet-system
  resourceVersion: '989'
  uid: 6b16bf6f-37f3-43d7-a81d-2dcc03325496
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
