apiVersion: fleet.cattle.io/v1alpha1
kind: BundleNamespaceMapping
metadata:
  name: default
  namespace: classes
  uid: c2c4559f-2d81-4d6e-9998-e9ebcb357189
  generation: 1
  creationTimestamp: '2026-12-31T22:39:29Z'
bundleSelector: {}
namespaceSelector:
  matchLabels:
    kubernetes.io/metadata.name: default
