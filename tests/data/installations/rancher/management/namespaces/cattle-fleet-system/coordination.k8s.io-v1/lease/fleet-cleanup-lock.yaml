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
  name: fleet-cleanup-lock
  namespace: cattle-fleet-system
  resourceVersion: '1144'
  uid: 6662dda6-b67a-4a75-ba96-c5365f0bed91
spec:
  acquireTime: '2027-01-01T04:28:52.520878Z'
  holderIdentity: vm
  leaseDurationSeconds: 30
  leaseTransitions: 0
  renewTime: '2027-01-01T04:31:02.709011Z'
