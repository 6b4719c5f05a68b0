apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:34Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '982'
  uid: 072d6b95-1a21-4328-a361-6a37e52ee94e
kind: Event
lastTimestamp: '2027-01-01T04:29:34Z'
message: Scaled up replica set fleet-agent-748d6c8db4 from 0 to 1
metadata:
  creationTimestamp: '2027-01-01T04:29:34Z'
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
    time: '2027-01-01T04:29:34Z'
  name: fleet-agent.18f68adafe610b58
  namespace: cattle-fleet-system
  resourceVersion: '984'
  uid: f78acd32-99f7-4da0-9415-9b7db8bbb1a6
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
