apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  name: fleet-agent-cluster1
  namespace: default
  uid: 53b98fc5-1134-40ab-9fec-f7a5a1971b46
  labels:
    objectset.rio.cattle.io/hash: a857068c1840dcf9c2d53e553246494a233424aa
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  creationTimestamp: '2026-12-31T22:17:50Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-manage-agent
  ownerReferences:
  - apiVersion: v1
    kind: Namespace
    name: default
    uid: ca379b8e-386c-4667-be29-28d7676ff49c
spec:
  defaultNamespace: cattle-fleet-system
  targets:
  - clusterName: cluster1
    clusterSelector:
      matchExpressions:
      - key: fleet.cattle.io/non-managed-agent
        operator: DoesNotExist
  helm: {}
  resources: []
status:
  observedGeneration: 1
  conditions:
  - type: Ready
    status: 'True'
