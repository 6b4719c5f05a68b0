action: Binding
apiVersion: v1
eventTime: '2027-01-01T04:28:22.902822Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: kindnet-pq8s2
  namespace: kube-system
  resourceVersion: '562'
  uid: 6aa67df4-2376-45f4-b76b-65eec3d13f1f
kind: Event
lastTimestamp: null
message: Successfully assigned kube-system/kindnet-pq8s2 to cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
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
    time: '2027-01-01T04:28:22Z'
  name: kindnet-pq8s2.18f68aca5b6a8850
  namespace: kube-system
  resourceVersion: '574'
  uid: dc11d010-bcc5-466a-a835-f6ebd95d34eb
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
