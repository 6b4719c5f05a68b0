apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:31Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '945'
  uid: 29c9d1aa-7a8e-47c2-a546-c3467ec85314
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
  name: fleet-agent.18f68c8b80ab0087
  namespace: cattle-fleet-system
  resourceVersion: '950'
  uid: fcac3b07-ccc3-4f01-ae60-56ab271ec39f
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
