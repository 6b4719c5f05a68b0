apiVersion: fleet.cattle.io/v1alpha1
kind: BundleNamespaceMapping
metadata:
  name: default
  namespace: classes
  uid: f1e60a8f-2746-43ef-9f50-8762bd785929
  generation: 1
  creationTimestamp: '2027-01-01T05:00:28Z'
  managedFields:
  - time: '2027-01-01T05:00:28Z'
bundleSelector: {}
namespaceSelector:
  matchLabels:
    kubernetes.io/metadata.name: default
