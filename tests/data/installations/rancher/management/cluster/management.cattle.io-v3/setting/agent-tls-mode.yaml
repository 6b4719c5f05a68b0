apiVersion: management.cattle.io/v3
kind: Setting
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"management.cattle.io/v3","kind":"Setting","metadata":{"annotations":{},"name":"agent-tls-mode"},"value":"system-store"}

      '
  creationTimestamp: '2027-01-01T04:28:51Z'
  generation: 1
  managedFields:
  - apiVersion: management.cattle.io/v3
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:kubectl.kubernetes.io/last-applied-configuration: {}
      f:value: {}
    manager: kubectl-client-side-apply
    operation: Update
    time: '2027-01-01T04:28:51Z'
  name: agent-tls-mode
  resourceVersion: '770'
  uid: 80fd236c-b470-489d-894d-a800f5bdf5e6
value: system-store
