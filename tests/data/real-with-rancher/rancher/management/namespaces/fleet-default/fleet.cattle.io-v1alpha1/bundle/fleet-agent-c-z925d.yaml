apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  name: fleet-agent-c-z925d
  namespace: fleet-default
  uid: 81f2b36e-861b-4d5b-9835-c48eade63f13
  labels:
    objectset.rio.cattle.io/hash: 0c0440c1b19daaf2fab5e92ccbeec1359d1f7521
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  creationTimestamp: '2027-01-01T04:29:41Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-manage-agent
  ownerReferences:
  - apiVersion: v1
    kind: Namespace
    name: fleet-default
    uid: 64958b25-144a-420a-b4cd-ec0a337e803f
  managedFields:
  - time: '2027-01-01T04:29:41Z'
spec:
  targetCustomizationMode: FirstMatch
  defaultNamespace: cattle-fleet-system
  targets:
  - clusterName: c-z925d
    clusterSelector:
      matchExpressions:
      - key: fleet.cattle.io/non-managed-agent
        operator: DoesNotExist
  helm: {}
  resources: []
status:
  observedGeneration: 1
  resourcesSha256Sum: hidden-6772de089bbe
  conditions:
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T04:30:34Z'
