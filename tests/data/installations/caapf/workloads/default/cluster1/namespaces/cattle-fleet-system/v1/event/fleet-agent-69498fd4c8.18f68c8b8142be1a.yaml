apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:31Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: fleet-agent-69498fd4c8
  namespace: cattle-fleet-system
  resourceVersion: '946'
  uid: 6242be12-6233-42d6-b80a-a963eed79ae0
kind: Event
lastTimestamp: '2027-01-01T05:00:31Z'
message: 'Created pod: fleet-agent-69498fd4c8-plrg7'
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
  name: fleet-agent-69498fd4c8.18f68c8b8142be1a
  namespace: cattle-fleet-system
  resourceVersion: '953'
  uid: b18464d4-5baa-4a45-b211-de19741c8ae4
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
