action: Binding
apiVersion: v1
eventTime: '2027-01-01T04:29:27.353374Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: fleet-agent-748d6c8db4-5lqbb
  namespace: cattle-fleet-system
  resourceVersion: '932'
  uid: 8484147c-3cc1-4b71-983c-abb4c601f9b7
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-fleet-system/fleet-agent-748d6c8db4-5lqbb to
  cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T04:29:27Z'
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
    time: '2027-01-01T04:29:27Z'
  name: fleet-agent-748d6c8db4-5lqbb.18f68ad95cf7ea4e
  namespace: cattle-fleet-system
  resourceVersion: '938'
  uid: 08cb0442-537c-40c0-9f1b-291f7b3e69c6
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
