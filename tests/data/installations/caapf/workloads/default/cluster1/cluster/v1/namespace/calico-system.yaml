apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
  labels:
    kubernetes.io/metadata.name: calico-system
  name: calico-system
  resourceVersion: '1037'
  uid: abcd1568-3b82-4865-8c37-6b54aab8b2e4
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
