apiVersion: v1
kind: Namespace
metadata:
  name: c-jhsbv
  uid: d901245b-72a5-4038-86b1-cf0f2b08659e
  labels:
    kubernetes.io/metadata.name: c-jhsbv
  creationTimestamp: '2027-01-01T05:00:31Z'
  managedFields:
  - time: '2027-01-01T05:00:31Z'
status: {}
