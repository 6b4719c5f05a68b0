apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T04:29:11Z'
involvedObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  name: cattle-cluster-agent-d45c44dcf
  namespace: cattle-system
  resourceVersion: '810'
  uid: 7a3bf159-0a8b-4843-9918-cde016b13247
kind: Event
lastTimestamp: '2027-01-01T04:29:11Z'
message: 'Created pod: cattle-cluster-agent-d45c44dcf-ngv85'
metadata:
  creationTimestamp: '2027-01-01T04:29:11Z'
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
    time: '2027-01-01T04:29:11Z'
  name: cattle-cluster-agent-d45c44dcf.18f68ad5986f1d96
  namespace: cattle-system
  resourceVersion: '815'
  uid: e795b385-580d-439d-a54e-ea1596e15291
reason: SuccessfulCreate
reportingComponent: replicaset-controller
reportingInstance: ''
source:
  component: replicaset-controller
type: Normal
