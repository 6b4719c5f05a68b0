action: Binding
apiVersion: v1
eventTime: '2027-01-01T05:00:31.440451Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: fleet-agent-69498fd4c8-rb9nk
  namespace: cattle-fleet-system
  resourceVersion: '896'
  uid: 1b3a4c0a-8283-4f7a-9d82-544ba84c97ac
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-fleet-system/fleet-agent-69498fd4c8-rb9nk to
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
  name: fleet-agent-69498fd4c8-rb9nk.18f68c8b61377294
  namespace: cattle-fleet-system
  resourceVersion: '901'
  uid: 514161a1-4b04-4d7d-b7f3-e0b0f8237240
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
