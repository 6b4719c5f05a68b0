action: Binding
apiVersion: v1
eventTime: '2027-01-01T04:29:41.353518Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: fleet-agent-748d6c8db4-h45sf
  namespace: cattle-fleet-system
  resourceVersion: '1030'
  uid: bc47a25a-a2a7-4fc9-a78e-c7a1a732f91a
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-fleet-system/fleet-agent-748d6c8db4-h45sf to
  cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T04:29:41Z'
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
    time: '2027-01-01T04:29:41Z'
  name: fleet-agent-748d6c8db4-h45sf.18f68adc9f71343d
  namespace: cattle-fleet-system
  resourceVersion: '1036'
  uid: 06de1bdc-5015-4d7d-bd8e-9c55de233b66
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
