apiVersion: v1
kind: Namespace
metadata:
  name: kube-system
  uid: aaa387c1-aa93-4a73-8706-c26dd1953546
  labels:
    fleet-acceptance/sandbox: 'true'
    kubernetes.io/metadata.name: kube-system
  creationTimestamp: '2027-01-01T05:00:00Z'
  managedFields:
  - time: '2027-01-01T05:00:03Z'
status: {}
