apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  name: fleet-agent-cluster1
  namespace: default
  uid: a26a8eae-947a-49c4-bbb0-3a6a229fd452
  labels:
    objectset.rio.cattle.io/hash: a857068c1840dcf9c2d53e553246494a233424aa
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  creationTimestamp: '2027-01-01T05:00:31Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-manage-agent
  ownerReferences:
  - apiVersion: v1
    kind: Namespace
    name: default
    uid: e9de1455-9977-4702-a2e0-170228cc1195
  managedFields:
  - time: '2027-01-01T05:00:31Z'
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
  resourcesSha256Sum: hidden-774f5e26805a
  conditions:
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:37Z'
