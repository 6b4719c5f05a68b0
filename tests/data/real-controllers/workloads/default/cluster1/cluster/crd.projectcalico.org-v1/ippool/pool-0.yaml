apiVersion: crd.projectcalico.org/v1
kind: IPPool
metadata:
  name: pool-0
  uid: 9533c2ff-3c55-4e2a-afe0-e75b0f89d2cd
  generation: 1
  creationTimestamp: '2026-12-31T22:18:34Z'
spec:
  cidr: 10.42.0.0/16
