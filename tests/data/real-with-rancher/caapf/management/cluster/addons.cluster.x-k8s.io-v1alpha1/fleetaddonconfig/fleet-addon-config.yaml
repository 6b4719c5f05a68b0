apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: FleetAddonConfig
metadata:
  name: fleet-addon-config
  uid: cb241270-7fbe-4489-88c6-8fdaecd8b3b5
  generation: 2
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:27Z'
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
    agentTolerations:
    - effect: NoSchedule
      key: node.cloudprovider.kubernetes.io/uninitialized
      operator: Equal
      value: 'true'
    - effect: NoSchedule
      key: node.cluster.x-k8s.io/uninitialized
      operator: Exists
    - effect: NoSchedule
      key: node.kubernetes.io/not-ready
      operator: Exists
    agentEnvVars:
    - name: FLEET_AGENT_METRICS_BIND_ADDRESS
      value: :18080
    - name: FLEET_AGENT_PROBE_BIND_ADDRESS
      value: :18081
