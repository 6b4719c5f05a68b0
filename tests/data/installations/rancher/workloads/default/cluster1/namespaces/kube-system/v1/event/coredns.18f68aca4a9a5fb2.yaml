apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:28:22Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: coredns
  namespace: kube-system
  resourceVersion: '544'
  uid: 8bf2871f-7104-45b2-8a8f-b90c291b21e3
kind: Event
lastTimestamp: '2027-01-01T04:28:22Z'
message: Scaled up replica set coredns-5cd6b959c9 from 0 to 1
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
  name: coredns.18f68aca4a9a5fb2
  namespace: kube-system
  resourceVersion: '549'
  uid: 493bdec2-4229-4544-bc69-7053b57c468b
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
