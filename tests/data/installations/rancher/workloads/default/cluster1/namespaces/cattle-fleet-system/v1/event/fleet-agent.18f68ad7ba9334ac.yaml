apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:20Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '877'
  uid: c808dfbb-0f5b-439f-949b-63a0ee46c93c
kind: Event
lastTimestamp: '2027-01-01T04:29:20Z'
message: Scaled up replica set fleet-agent-748d6c8db4 from 0 to 1
metadata:
  creationTimestamp: '2027-01-01T04:29:20Z'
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
    time: '2027-01-01T04:29:20Z'
  name: fleet-agent.18f68ad7ba9334ac
  namespace: cattle-fleet-system
  resourceVersion: '879'
  uid: 28087870-d230-46a3-881a-ba5f5ef14cd2
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
