apiVersion: management.cattle.io/v3
kind: FleetWorkspace
metadata:
  annotations:
    provisioning.cattle.io/managed: 'false'
  creationTimestamp: '2027-01-01T05:00:46Z'
  generation: 1
  managedFields:
  - apiVersion: management.cattle.io/v3
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:provisioning.cattle.io/managed: {}
        f:ownerReferences:
          .: {}
          k:{"uid":"55343b6f-b31d-46cc-8eed-39fc76265c37"}: {}
      f:status: {}
    manager: rancher-part
    operation: Update
    time: '2027-01-01T05:00:46Z'
  name: classes
  ownerReferences:
  - apiVersion: v1
    kind: Namespace
    name: classes
    uid: 55343b6f-b31d-46cc-8eed-39fc76265c37
  resourceVersion: '1105'
  uid: 08f7e5e7-be62-4681-9945-9653ca4ba004
status: {}
