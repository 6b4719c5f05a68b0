apiVersion: fleet.cattle.io/v1alpha1
kind: BundleNamespaceMapping
metadata:
  name: default
  namespace: classes
  uid: b3b68697-9de7-42ef-b3b1-1ee0154b1a32
  generation: 1
  creationTimestamp: '2026-12-31T22:17:44Z'
bundleSelector: {}
namespaceSelector:
  matchLabels:
    kubernetes.io/metadata.name: default
