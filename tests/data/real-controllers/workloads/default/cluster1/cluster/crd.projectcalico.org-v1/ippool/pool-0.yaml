apiVersion: crd.projectcalico.org/v1
kind: IPPool
metadata:
  name: pool-0
  uid: 147868f7-3a56-4aee-937d-53b5e0af8d94
  generation: 1
  creationTimestamp: '2026-12-31T22:40:22Z'
spec:
  cidr: 10.42.0.0/16
