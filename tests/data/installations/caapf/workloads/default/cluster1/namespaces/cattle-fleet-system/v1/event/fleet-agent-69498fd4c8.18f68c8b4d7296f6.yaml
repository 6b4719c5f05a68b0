apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:31Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: fleet-agent-69498fd4c8
  namespace: cattle-fleet-system
  resourceVersion: '849'
  uid: f701ac80-6914-4765-be73-c3ddfc13baac
kind: Event
lastTimestamp: '2027-01-01T05:00:31Z'
message: 'Created pod: fleet-agent-69498fd4c8-lqgb6'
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
  name: fleet-agent-69498fd4c8.18f68c8b4d7296f6
  namespace: cattle-fleet-system
  resourceVersion: '856'
  uid: d487c2b4-2e35-47f1-b1da-4a307f8e3c17
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
