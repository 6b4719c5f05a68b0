apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:31Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '848'
  uid: ac24c459-b8eb-4d1f-abc5-581d7f2a9649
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
  name: fleet-agent.18f68c8b4cc064c4
  namespace: cattle-fleet-system
  resourceVersion: '851'
  uid: 0483c044-647e-4e6d-8b37-2981e21a75eb
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
