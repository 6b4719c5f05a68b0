action: Binding
apiVersion: v1
eventTime: '2027-01-01T05:00:37.366394Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: tigera-operator-8c74f9d9b-4sfrj
  namespace: tigera-operator
  resourceVersion: '1024'
  uid: d6e7d15f-3498-4c15-8fd8-0896b6ebc238
kind: Event
lastTimestamp: null
message: Successfully assigned tigera-operator/tigera-operator-8c74f9d9b-4sfrj to
  cluster1-control-plane
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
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
    time: '2027-01-01T05:00:37Z'
  name: tigera-operator-8c74f9d9b-4sfrj.18f68c8cc26e1c61
  namespace: tigera-operator
  resourceVersion: '1030'
  uid: ea351b4c-b71c-4f6b-bdd2-af27f172461f
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
