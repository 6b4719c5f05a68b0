action: Binding
apiVersion: v1
eventTime: '2027-01-01T05:00:37.436446Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: calico-node-xqbjm
  namespace: calico-system
  resourceVersion: '1043'
  uid: 884b8a07-0006-47c3-a5bb-1470a9eae97d
kind: Event
lastTimestamp: null
message: Successfully assigned calico-system/calico-node-xqbjm to cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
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
    time: '2027-01-01T05:00:37Z'
  name: calico-node-xqbjm.18f68c8cc69b1437
  namespace: calico-system
  resourceVersion: '1048'
  uid: 47f28b5c-cce8-4692-bb64-2b29c249d8e8
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
