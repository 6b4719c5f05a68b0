apiVersion: operator.tigera.io/v1
kind: TigeraStatus
metadata:
  name: calico
  uid: 38559b46-a7c3-4a07-b771-26d301c32b73
  generation: 1
  creationTimestamp: '2027-01-01T05:00:37Z'
status:
  conditions:
  - type: Available
    status: 'True'
