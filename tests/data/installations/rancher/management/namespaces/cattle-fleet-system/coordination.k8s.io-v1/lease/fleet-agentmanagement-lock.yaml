apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  creationTimestamp: '2027-01-01T04:28:52Z'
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
    time: '2027-01-01T04:31:02Z'
  name: fleet-agentmanagement-lock
  namespace: cattle-fleet-system
  resourceVersion: '1142'
  uid: 6fb1c954-2db6-4050-b9c3-bd46915279e6
spec:
  acquireTime: '2027-01-01T04:28:52.345596Z'
  holderIdentity: vm
  leaseDurationSeconds: 30
  leaseTransitions: 0
  renewTime: '2027-01-01T04:31:02.567374Z'
