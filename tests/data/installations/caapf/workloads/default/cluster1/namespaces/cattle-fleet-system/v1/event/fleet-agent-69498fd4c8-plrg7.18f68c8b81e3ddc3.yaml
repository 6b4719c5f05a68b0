action: Binding
apiVersion: v1
eventTime: '2027-01-01T05:00:31.988623Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: fleet-agent-69498fd4c8-plrg7
  namespace: cattle-fleet-system
  resourceVersion: '947'
  uid: fc9ec664-2b75-4c60-b23e-c892527b40a9
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-fleet-system/fleet-agent-69498fd4c8-plrg7 to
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
  name: fleet-agent-69498fd4c8-plrg7.18f68c8b81e3ddc3
  namespace: cattle-fleet-system
  resourceVersion: '954'
  uid: aa2efd7a-d637-4c25-ad3f-79265f6c1ba6
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
