apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:28:22Z'
involvedObject:
  apiVersion: apps/v1
  kind: DaemonSet
  name: kindnet
  namespace: kube-system
  resourceVersion: '547'
  uid: bab79475-1198-421c-94dc-61d9a4f6318f
kind: Event
lastTimestamp: '2027-01-01T04:28:22Z'
message: 'Created pod: kindnet-pq8s2'
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:count: {}
      f:firstTimestamp: {}
      f:involvedObject: {}
      f:lastTimestamp: {}
      f:message: {}
      f:reason: {}
      f:reportingComponent: {}
      f:source:
        f:component: {}
      f:type: {}
    manager: kube-controller-manager
    operation: Update
    time: '2027-01-01T04:28:22Z'
  name: kindnet.18f68aca58ee36a2
  namespace: kube-system
  resourceVersion: '577'
  uid: d497f46b-9c90-4897-92eb-61569e949c70
reason: SuccessfulCreate
reportingComponent: daemonset-controller
reportingInstance: ''
source:
  component: daemonset-controller
type: Normal
