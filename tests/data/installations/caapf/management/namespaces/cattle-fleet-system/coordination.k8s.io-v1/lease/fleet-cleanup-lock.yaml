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
  name: fleet-cleanup-lock
  namespace: cattle-fleet-system
  resourceVersion: '1153'
  uid: e0eb57bb-66cf-4b21-b041-5c919a8ab4c8
spec:
  acquireTime: '2027-01-01T05:00:28.338508Z'
  holderIdentity: vm
  leaseDurationSeconds: 30
  leaseTransitions: 0
  renewTime: '2027-01-01T05:01:08.384062Z'
