apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  name: fleet-agent-cluster1
  namespace: default
  uid: 7b1b784b-b724-40c3-96b8-0812ed75e65d
  labels:
    objectset.rio.cattle.io/hash: a857068c1840dcf9c2d53e553246494a233424aa
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  creationTimestamp: '2026-12-31T22:39:33Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-manage-agent
  ownerReferences:
  - apiVersion: v1
    kind: Namespace
    name: default
    uid: 2e3d8860-7b66-4d22-b186-64c3cd7cb343
spec:
  targetCustomizationMode: FirstMatch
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
