apiVersion: operator.tigera.io/v1
kind: TigeraStatus
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
  generation: 1
  name: calico
  resourceVersion: '1066'
  uid: 38559b46-a7c3-4a07-b771-26d301c32b73
status:
  conditions:
  - status: 'True'
    type: Available
