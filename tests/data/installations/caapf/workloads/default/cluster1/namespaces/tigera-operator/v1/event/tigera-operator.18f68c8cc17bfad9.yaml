apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2027-01-01T05:00:37Z'
involvedObject:
  apiVersion: apps/v1
  kind: Deployment
  name: tigera-operator
  namespace: tigera-operator
  resourceVersion: '1019'
  uid: 89225ee2-db24-4701-985c-124720258c21
kind: Event
lastTimestamp: '2027-01-01T05:00:37Z'
message: Scaled up replica set tigera-operator-8c74f9d9b from 0 to 1
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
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
    time: '2027-01-01T05:00:37Z'
  name: tigera-operator.18f68c8cc17bfad9
  namespace: tigera-operator
  resourceVersion: '1022'
  uid: 6036fcfa-022a-4928-b594-f4b05dc755f9
reason: ScalingReplicaSet
reportingComponent: deployment-controller
reportingInstance: ''
source:
  component: deployment-controller
type: Normal
