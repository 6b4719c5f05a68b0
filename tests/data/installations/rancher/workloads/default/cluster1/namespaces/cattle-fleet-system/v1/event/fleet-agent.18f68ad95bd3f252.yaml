apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:27Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '930'
  uid: 7a35c31e-da21-460e-8aae-01a309a097b0
kind: Event
lastTimestamp: '2027-01-01T04:29:27Z'
message: Scaled up replica set fleet-agent-748d6c8db4 from 0 to 1
metadata:
  creationTimestamp: '2027-01-01T04:29:27Z'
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
    time: '2027-01-01T04:29:27Z'
  name: fleet-agent.18f68ad95bd3f252
  namespace: cattle-fleet-system
  resourceVersion: '934'
  uid: 34392f33-7624-4614-b4a9-4055145d19e1
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
