apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:03Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: coredns
  namespace: kube-system
  resourceVersion: '549'
  uid: 521ff256-43c1-4f2c-a007-7c4dd1d098a9
kind: Event
lastTimestamp: '2027-01-01T05:00:03Z'
message: Scaled up replica set coredns-5cd6b959c9 from 0 to 1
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
  name: coredns.18f68c84f9ef7c67
  namespace: kube-system
  resourceVersion: '555'
  uid: ecbc3ac4-fb95-4faf-bfbc-86b76cc6f8c7
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
