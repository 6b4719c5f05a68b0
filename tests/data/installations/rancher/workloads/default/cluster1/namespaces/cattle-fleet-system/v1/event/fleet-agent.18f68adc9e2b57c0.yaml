apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:41Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '1027'
  uid: 1420fb5d-b69b-49c3-9565-59c63797e560
kind: Event
lastTimestamp: '2027-01-01T04:29:41Z'
message: Scaled up replica set fleet-agent-748d6c8db4 from 0 to 1
metadata:
  creationTimestamp: '2027-01-01T04:29:41Z'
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
    time: '2027-01-01T04:29:41Z'
  name: fleet-agent.18f68adc9e2b57c0
  namespace: cattle-fleet-system
  resourceVersion: '1031'
  uid: 3bd168c8-2292-4bf0-9e62-3ebe28e6c65a
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
