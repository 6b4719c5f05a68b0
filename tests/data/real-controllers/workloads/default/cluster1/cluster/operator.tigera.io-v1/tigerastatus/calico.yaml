apiVersion: operator.tigera.io/v1
kind: TigeraStatus
metadata:
  name: calico
  uid: a2fc55ff-ed43-46cb-8eb0-a89241c4a469
  generation: 1
  creationTimestamp: '2026-12-31T22:40:22Z'
status:
  conditions:
  - type: Available
    status: 'True'
