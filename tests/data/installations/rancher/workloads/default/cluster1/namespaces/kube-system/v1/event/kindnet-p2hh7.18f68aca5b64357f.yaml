action: Binding
apiVersion: v1
eventTime: '2027-01-01T04:28:22.902410Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: kindnet-p2hh7
  namespace: kube-system
  resourceVersion: '555'
  uid: 01a0a964-5337-4a3a-b6ce-adb82eeb9bbe
kind: Event
lastTimestamp: null
message: Successfully assigned kube-system/kindnet-p2hh7 to cluster1-control-plane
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
  name: kindnet-p2hh7.18f68aca5b64357f
  namespace: kube-system
  resourceVersion: '575'
  uid: 9dada8dc-5733-4605-87ab-95fbeebff0a5
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
