action: Binding
apiVersion: v1
eventTime: '2027-01-01T05:00:03.976330Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: coredns-5cd6b959c9-7w7gp
  namespace: kube-system
  resourceVersion: '562'
  uid: b8c1d40d-674b-4d4a-bd1c-c682ae6a9d72
kind: Event
lastTimestamp: null
message: Successfully assigned kube-system/coredns-5cd6b959c9-7w7gp to cluster1-worker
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
  name: coredns-5cd6b959c9-7w7gp.18f68c84fc3a3088
  namespace: kube-system
  resourceVersion: '567'
  uid: 7ece7f2e-bfff-4b97-a70f-c78dc14b356a
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
