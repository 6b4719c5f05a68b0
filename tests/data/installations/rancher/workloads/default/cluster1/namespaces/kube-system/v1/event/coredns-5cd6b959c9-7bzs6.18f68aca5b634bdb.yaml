action: Binding
apiVersion: v1
eventTime: '2027-01-01T04:28:22.902342Z'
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
message: Successfully assigned kube-system/coredns-5cd6b959c9-7bzs6 to cluster1-worker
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
  name: coredns-5cd6b959c9-7bzs6.18f68aca5b634bdb
  namespace: kube-system
  resourceVersion: '573'
  uid: 9d510b58-f4e3-4f39-9d96-e19d245b45a1
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
