apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:31Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '891'
  uid: 92bedd72-d399-4f5c-882b-344e6de5063a
kind: Event
lastTimestamp: '2027-01-01T05:00:31Z'
message: Scaled up replica set fleet-agent-69498fd4c8 from 0 to 1
metadata:
  creationTimestamp: '2027-01-01T05:00:31Z'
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
    time: '2027-01-01T05:00:31Z'
  name: fleet-agent.18f68c8b5f4f4bd4
  namespace: cattle-fleet-system
  resourceVersion: '894'
  uid: 5d25b48b-b406-4f33-8983-d5e9202a4b03
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
