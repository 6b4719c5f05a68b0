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
  name: fleet-agentmanagement-lock
  namespace: cattle-fleet-system
  resourceVersion: '1154'
  uid: dce4ada1-c63c-4b96-9730-0237c7d81ce5
spec:
  acquireTime: '2027-01-01T05:00:28.413781Z'
  holderIdentity: vm
  leaseDurationSeconds: 30
  leaseTransitions: 0
  renewTime: '2027-01-01T05:01:08.453516Z'
