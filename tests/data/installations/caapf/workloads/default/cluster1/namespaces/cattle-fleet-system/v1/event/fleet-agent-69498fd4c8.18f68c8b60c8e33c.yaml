apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:31Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: fleet-agent-69498fd4c8
  namespace: cattle-fleet-system
  resourceVersion: '892'
  uid: ae8845ca-d265-4ff8-bc6a-654f33e3f195
kind: Event
lastTimestamp: '2027-01-01T05:00:31Z'
message: 'Created pod: fleet-agent-69498fd4c8-rb9nk'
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
  name: fleet-agent-69498fd4c8.18f68c8b60c8e33c
  namespace: cattle-fleet-system
  resourceVersion: '903'
  uid: f4a22c00-8dd6-49f6-a96b-ac63c8649a18
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
