action: Scheduling
apiVersion: v1
eventTime: '2027-01-01T05:00:03.949079Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: coredns-5cd6b959c9-7w7gp
  namespace: kube-system
  resourceVersion: '553'
  uid: b8c1d40d-674b-4d4a-bd1c-c682ae6a9d72
kind: Event
lastTimestamp: null
message: '0/2 nodes are available: 1 Too many pods, 1 node(s) had untolerated taint(s).
  no new claims to deallocate, preemption: 0/2 nodes are available: 1 No preemption
  victims found for incoming pod, 1 Preemption is not helpful for scheduling.'
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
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
    time: '2027-01-01T05:00:03Z'
  name: coredns-5cd6b959c9-7w7gp.18f68c84fa9a8638
  namespace: kube-system
  resourceVersion: '561'
  uid: 6e8f07ee-b9e6-42db-aa49-4533aa454752
reason: FailedScheduling
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Warning
