apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:46Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: cattle-cluster-agent
  namespace: cattle-system
  resourceVersion: '1112'
  uid: a87b39f1-cf77-4210-8167-e9fde9e8177f
kind: Event
lastTimestamp: '2027-01-01T05:00:46Z'
message: Scaled up replica set cattle-cluster-agent-d45c44dcf from 0 to 1
metadata:
  creationTimestamp: '2027-01-01T05:00:46Z'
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
    time: '2027-01-01T05:00:46Z'
  name: cattle-cluster-agent.18f68c8ef7643cf8
  namespace: cattle-system
  resourceVersion: '1117'
  uid: 1a319d03-1ba8-42d7-ac25-2adac207d833
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
