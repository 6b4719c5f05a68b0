action: Binding
apiVersion: v1
eventTime: '2027-01-01T05:00:46.854065Z'
firstTimestamp: null
involvedObject:
  apiVersion: v1
  kind: Pod
  name: cattle-cluster-agent-d45c44dcf-vgchb
  namespace: cattle-system
  resourceVersion: '1114'
  uid: 042342d9-5b8c-4581-9c7f-a8616dc9e24c
kind: Event
lastTimestamp: null
message: Successfully assigned cattle-system/cattle-cluster-agent-d45c44dcf-vgchb
  to cluster1-worker
metadata:
  creationTimestamp: '2027-01-01T05:00:46Z'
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
    time: '2027-01-01T05:00:46Z'
  name: cattle-cluster-agent-d45c44dcf-vgchb.18f68c8ef7f28dd1
  namespace: cattle-system
  resourceVersion: '1120'
  uid: a1c28297-3ab8-4e92-a26f-dce24760cb3a
reason: Scheduled
reportingComponent: default-scheduler
reportingInstance: default-scheduler-vm
source: {}
type: Normal
