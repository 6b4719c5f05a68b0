apiVersion: v1
kind: Namespace
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/3yNwW6FIBRE/+Wuq1VpVfibC1wqDYKR6aIx/vsLcf92M5nMORftAvYMJnMR51zAiCXXVov9FYcq6M9YesdAkj6Wz+jJUEgi6PhHMjpbCipOPuj+oMRW0tv/xnVrBKW1H6wah2CDnVbR87yocQreLayU/v6Sya5ubdDMu5Chh9E97vpfIXtb6yGOzNUSGH9Nft+vAAAA//9StLS92wAAAA
    objectset.rio.cattle.io/id: fleet-agent-bootstrap
  creationTimestamp: '2027-01-01T04:29:16Z'
  labels:
    kubernetes.io/metadata.name: cattle-fleet-system
    objectset.rio.cattle.io/hash: f399d0b310fbfb28e9667312fdc7a33954e2b8c8
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:objectset.rio.cattle.io/applied: {}
          f:objectset.rio.cattle.io/id: {}
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
          f:objectset.rio.cattle.io/hash: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T04:29:16Z'
  name: cattle-fleet-system
  resourceVersion: '866'
  uid: cf7fdf34-e218-4f85-9cf1-02f0073123c9
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
