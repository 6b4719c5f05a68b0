apiVersion: fleet.cattle.io/v1alpha1
bundleSelector: {}
kind: BundleNamespaceMapping
metadata:
  creationTimestamp: '2027-01-01T05:00:28Z'
  generation: 1
  managedFields:
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:bundleSelector: {}
      f:namespaceSelector: {}
    manager: cluster-cluster1-addon-provider-fleet
    operation: Apply
    time: '2027-01-01T05:00:28Z'
  name: default
  namespace: classes
  resourceVersion: '774'
  uid: f1e60a8f-2746-43ef-9f50-8762bd785929
namespaceSelector:
  matchLabels:
    kubernetes.io/metadata.name: default
