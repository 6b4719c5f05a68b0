apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:41Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: fleet-agent-748d6c8db4
  namespace: cattle-fleet-system
  resourceVersion: '1028'
  uid: 0b6dcbc4-8045-4968-b2bf-de10423e1201
kind: Event
lastTimestamp: '2027-01-01T04:29:41Z'
message: 'Created pod: fleet-agent-748d6c8db4-h45sf'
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
  name: fleet-agent-748d6c8db4.18f68adc9f268774
  namespace: cattle-fleet-system
  resourceVersion: '1034'
  uid: 46032d89-3ed0-40aa-9ba6-d83c62c3072d
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
