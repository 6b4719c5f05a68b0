apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:11Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: cattle-cluster-agent
  namespace: cattle-system
  resourceVersion: '808'
  uid: 05224a6b-a178-45b5-ba6c-104a803b90d0
kind: Event
lastTimestamp: '2027-01-01T04:29:11Z'
message: Scaled up replica set cattle-cluster-agent-d45c44dcf from 0 to 1
metadata:
  creationTimestamp: '2027-01-01T04:29:11Z'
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
    time: '2027-01-01T04:29:11Z'
  name: cattle-cluster-agent.18f68ad597b2d689
  namespace: cattle-system
  resourceVersion: '811'
  uid: b28ad053-ceaf-4d3f-a746-2b8d2f34225f
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
