apiVersion: management.cattle.io/v3
kind: Setting
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"management.cattle.io/v3","kind":"Setting","metadata":{"annotations":{},"name":"agent-tls-mode"},"value":"system-store"}

      '
  creationTimestamp: '2027-01-01T05:00:27Z'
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
    time: '2027-01-01T05:00:27Z'
  name: agent-tls-mode
  resourceVersion: '750'
  uid: 2dd65010-e138-41ae-9189-2b86fdaf4c73
value: system-store
