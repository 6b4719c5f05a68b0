apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: FleetAddonConfig
metadata:
  name: fleet-addon-config
  uid: 929f5a86-359a-42ae-b25b-720f1411ba6d
  generation: 1
  creationTimestamp: '2026-12-31T22:39:27Z'
spec:
  clusterClass:
    patchResource: true
    setOwnerReferences: true
  cluster:
    applyClassGroup: true
    patchResource: true
    setOwnerReferences: true
    hostNetwork: true
    selector:
      matchExpressions:
      - key: cluster-api.cattle.io/disable-fleet-auto-import
        operator: DoesNotExist
      matchLabels:
        cluster-api.cattle.io/rancher-auto-import: 'true'
    namespaceSelector:
      matchExpressions:
      - key: cluster-api.cattle.io/disable-fleet-auto-import
        operator: DoesNotExist
      matchLabels:
        cluster-api.cattle.io/rancher-auto-import: 'true'
    agentNamespace: cattle-fleet-system
    agentEnvVars:
    - name: FLEET_AGENT_METRICS_BIND_ADDRESS
      value: :18080
    - name: FLEET_AGENT_PROBE_BIND_ADDRESS
      value: :18081
