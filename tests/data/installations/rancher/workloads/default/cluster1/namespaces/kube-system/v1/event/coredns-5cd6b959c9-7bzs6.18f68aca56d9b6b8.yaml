action: Scheduling
apiVersion: v1
eventTime: '2027-01-01T04:28:22.826222Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: coredns-5cd6b959c9-7bzs6
  namespace: kube-system
  resourceVersion: '561'
  uid: dc279287-58f8-43c9-9670-ed4eaffdac60
kind: Event
lastTimestamp: null
message: '0/2 nodes are available: 1 Too many pods, 1 node(s) had untolerated taint(s).
  no new claims to deallocate, preemption: 0/2 nodes are available: 1 No preemption
  victims found for incoming pod, 1 Preemption is not helpful for scheduling.'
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
  name: coredns-5cd6b959c9-7bzs6.18f68aca56d9b6b8
  namespace: kube-system
  resourceVersion: '564'
  uid: 25803fc5-b8e4-4191-9a76-fe71b48c7073
reason: FailedScheduling
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Warning
