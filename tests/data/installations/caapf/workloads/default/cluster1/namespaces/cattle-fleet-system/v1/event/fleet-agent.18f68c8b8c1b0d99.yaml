apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:32Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '978'
  uid: b446ba15-7c99-48b0-bdee-79ca35d80baf
kind: Event
lastTimestamp: '2027-01-01T05:00:32Z'
message: Scaled up replica set fleet-agent-69498fd4c8 from 0 to 1
metadata:
  creationTimestamp: '2027-01-01T05:00:32Z'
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
    time: '2027-01-01T05:00:32Z'
  name: fleet-agent.18f68c8b8c1b0d99
  namespace: cattle-fleet-system
  resourceVersion: '983'
  uid: f7febfe0-4c7a-4d6f-aeba-d14a4bef677c
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
