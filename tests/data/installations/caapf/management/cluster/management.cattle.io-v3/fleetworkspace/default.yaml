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
          k:{"uid":"e9de1455-9977-4702-a2e0-170228cc1195"}: {}
      f:status: {}
    manager: rancher-part
    operation: Update
    time: '2027-01-01T05:00:46Z'
  name: default
  ownerReferences:
  - apiVersion: v1
    kind: Namespace
    name: default
    uid: e9de1455-9977-4702-a2e0-170228cc1195
  resourceVersion: '1103'
  uid: 2329dd44-b958-4c61-8c5f-125193f69ea0
status: {}
