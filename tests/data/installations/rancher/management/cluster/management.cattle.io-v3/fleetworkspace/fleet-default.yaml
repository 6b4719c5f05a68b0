apiVersion: management.cattle.io/v3
kind: FleetWorkspace
metadata:
  annotations:
    provisioning.cattle.io/managed: 'false'
  creationTimestamp: '2027-01-01T04:29:13Z'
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
          k:{"uid":"64958b25-144a-420a-b4cd-ec0a337e803f"}: {}
      f:status: {}
    manager: rancher-part
    operation: Update
    time: '2027-01-01T04:29:13Z'
  name: fleet-default
  ownerReferences:
  - apiVersion: v1
    kind: Namespace
    name: fleet-default
    uid: 64958b25-144a-420a-b4cd-ec0a337e803f
  resourceVersion: '836'
  uid: c67922e7-4765-4e0c-82f3-9dce5eb75c02
status: {}
