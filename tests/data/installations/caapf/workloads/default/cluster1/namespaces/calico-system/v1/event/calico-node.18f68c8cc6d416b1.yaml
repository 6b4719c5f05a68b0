apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:37Z'
involvedObject:
  apiVersion: apps/v1
  kind: DaemonSet
  name: calico-node
  namespace: calico-system
  resourceVersion: '1041'
  uid: 299cee45-3cb9-4ce4-af21-0cd41ba41eb8
kind: Event
lastTimestamp: '2027-01-01T05:00:37Z'
message: 'Created pod: calico-node-lzb2n'
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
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
    time: '2027-01-01T05:00:37Z'
  name: calico-node.18f68c8cc6d416b1
  namespace: calico-system
  resourceVersion: '1053'
  uid: 9fd2c925-5cb2-4a29-a904-47756d6f75c0
reason: SuccessfulCreate
reportingComponent: daemonset-controller
reportingInstance: ''
source:
  component: daemonset-controller
type: Normal
