apiVersion: crd.projectcalico.org/v1
kind: IPPool
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
  generation: 1
  managedFields:
  - apiVersion: crd.projectcalico.org/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        .: {}
        f:cidr: {}
    manager: calico
    operation: Apply
    time: '2027-01-01T05:00:37Z'
  name: pool-0
  resourceVersion: '1036'
  uid: 696ca9b0-3303-4a7c-9d8c-0abd296bda28
spec:
  cidr: 10.42.0.0/16
