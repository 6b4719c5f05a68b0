action: Binding
apiVersion: v1
eventTime: '2027-01-01T04:29:11.176400Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: cattle-cluster-agent-d45c44dcf-ngv85
  namespace: cattle-system
  resourceVersion: '813'
  uid: 6404524e-4b23-4431-b9a7-b5fb57d5316a
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-system/cattle-cluster-agent-d45c44dcf-ngv85
  to cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T04:29:11Z'
  managedFields:
  - apiVersion: events.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:action: {}
      f:eventTime: {}
      f:note: {}
      f:reason: {}
      f:regarding: {}
      f:reportingController: {}
      f:reportingInstance: {}
      f:type: {}
    manager: kube-scheduler
    operation: Update
    time: '2027-01-01T04:29:11Z'
  name: cattle-cluster-agent-d45c44dcf-ngv85.18f68ad598bedeaa
  namespace: cattle-system
  resourceVersion: '817'
  uid: 5bfca6c4-fedd-4961-8c23-2b2af6c6433e
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
