apiVersion: operator.tigera.io/v1
kind: TigeraStatus
metadata:
  name: calico
  uid: a3e907f9-7753-4a50-b288-97932e1d3e84
  generation: 1
  creationTimestamp: '2026-12-31T22:18:34Z'
status:
  conditions:
  - type: Available
    status: 'True'
