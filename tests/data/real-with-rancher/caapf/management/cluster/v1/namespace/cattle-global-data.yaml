apiVersion: v1
kind: Namespace
metadata:
  name: cattle-global-data
  uid: cc75ce7b-b02b-4373-afda-27468686646d
  labels:
    kubernetes.io/metadata.name: cattle-global-data
  creationTimestamp: '2027-01-01T05:00:27Z'
  managedFields:
  - time: '2027-01-01T05:00:27Z'
status: {}
