action: Binding
apiVersion: v1
eventTime: '2027-01-01T05:00:37.450875Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: calico-node-lzb2n
  namespace: calico-system
  resourceVersion: '1046'
  uid: 9adeda3c-cc15-4682-99fe-dfe4533b53d8
kind: Event
lastTimestamp: null
message: Successfully assigned calico-system/calico-node-lzb2n to cluster1-control-plane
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
  name: calico-node-lzb2n.18f68c8cc777438d
  namespace: calico-system
  resourceVersion: '1055'
  uid: e67d10a3-e507-4692-88c4-7c66d9867667
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
