apiVersion: v1
kind: Namespace
metadata:
  name: fleet-default
  uid: 41070881-50c9-45cb-88b2-ae9449303e08
  labels:
    kubernetes.io/metadata.name: fleet-default
  creationTimestamp: '2027-01-01T05:00:03Z'
status: {}
