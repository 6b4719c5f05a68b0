apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:03Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: coredns-5cd6b959c9
  namespace: kube-system
  resourceVersion: '551'
  uid: 985bbcd8-e56b-4a67-a8d9-fdb609fb213c
kind: Event
lastTimestamp: '2027-01-01T05:00:03Z'
message: 'Created pod: coredns-5cd6b959c9-7w7gp'
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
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
    time: '2027-01-01T05:00:03Z'
  name: coredns-5cd6b959c9.18f68c84faafe1b2
  namespace: kube-system
  resourceVersion: '558'
  uid: c02df875-cffd-4daa-a788-d1ec16cf5fa0
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
