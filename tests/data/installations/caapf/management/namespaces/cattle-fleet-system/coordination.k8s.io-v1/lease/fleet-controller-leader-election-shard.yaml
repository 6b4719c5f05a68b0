apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  creationTimestamp: '2027-01-01T05:00:28Z'
  managedFields:
  - apiVersion: coordination.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:acquireTime: {}
        f:holderIdentity: {}
        f:leaseDurationSeconds: {}
        f:leaseTransitions: {}
        f:renewTime: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:01:08Z'
  name: fleet-controller-leader-election-shard
  namespace: cattle-fleet-system
  resourceVersion: '1156'
  uid: 663def98-56b0-4ea1-9804-3b26f724f908
spec:
  acquireTime: '2027-01-01T05:00:28.556378Z'
  holderIdentity: vm_042b28bb-3e5a-482b-b37c-662189acf05b
  leaseDurationSeconds: 30
  leaseTransitions: 0
  renewTime: '2027-01-01T05:01:08.668940Z'
