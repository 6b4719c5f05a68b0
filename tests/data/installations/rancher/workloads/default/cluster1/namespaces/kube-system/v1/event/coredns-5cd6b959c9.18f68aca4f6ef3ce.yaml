apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:28:22Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: coredns-5cd6b959c9
  namespace: kube-system
  resourceVersion: '545'
  uid: 8c668d4e-e47d-4845-bde0-3729032446df
kind: Event
lastTimestamp: '2027-01-01T04:28:22Z'
message: 'Created pod: coredns-5cd6b959c9-7bzs6'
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
  name: coredns-5cd6b959c9.18f68aca4f6ef3ce
  namespace: kube-system
  resourceVersion: '556'
  uid: 516d6f72-b67d-4dc0-bd41-3b79097b26f6
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
