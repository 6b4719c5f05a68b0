action: Binding
apiVersion: v1
eventTime: '2027-01-01T04:29:20.351838Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: fleet-agent-748d6c8db4-jbngz
  namespace: cattle-fleet-system
  resourceVersion: '881'
  uid: cb7a6323-067c-4068-bd3d-395246fe6b08
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-fleet-system/fleet-agent-748d6c8db4-jbngz to
  cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T04:29:20Z'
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
    time: '2027-01-01T04:29:20Z'
  name: fleet-agent-748d6c8db4-jbngz.18f68ad7bba85eda
  namespace: cattle-fleet-system
  resourceVersion: '885'
  uid: e4376b1f-dd93-4e9a-b894-aa5e083a5577
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
