apiVersion: addons.cluster.x-k8s.io/v1alpha1
kind: FleetAddonConfig
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  generation: 2
  managedFields:
  - apiVersion: addons.cluster.x-k8s.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:cluster:
          f:agentEnvVars: {}
          f:agentNamespace: {}
          f:applyClassGroup: {}
          f:hostNetwork: {}
          f:namespaceSelector:
            f:matchExpressions: {}
            f:matchLabels:
              f:cluster-api.cattle.io/rancher-auto-import: {}
          f:patchResource: {}
          f:selector:
            f:matchExpressions: {}
            f:matchLabels:
              f:cluster-api.cattle.io/rancher-auto-import: {}
          f:setOwnerReferences: {}
        f:clusterClass:
          f:patchResource: {}
          f:setOwnerReferences: {}
    manager: user
    operation: Apply
    time: '2027-01-01T05:00:03Z'
  - apiVersion: addons.cluster.x-k8s.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:cluster:
          f:agentTolerations: {}
    manager: kubectl-patch
    operation: Update
    time: '2027-01-01T05:00:27Z'
  name: fleet-addon-config
  resourceVersion: '751'
  uid: cb241270-7fbe-4489-88c6-8fdaecd8b3b5
spec:
  cluster:
    agentEnvVars:
    - name: FLEET_AGENT_METRICS_BIND_ADDRESS
      value: :18080
    - name: FLEET_AGENT_PROBE_BIND_ADDRESS
      value: :18081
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
    applyClassGroup: true
    hostNetwork: true
    namespaceSelector:
      matchExpressions:
      - key: cluster-api.cattle.io/disable-fleet-auto-import
        operator: DoesNotExist
      matchLabels:
        cluster-api.cattle.io/rancher-auto-import: 'true'
    patchResource: true
    selector:
      matchExpressions:
      - key: cluster-api.cattle.io/disable-fleet-auto-import
        operator: DoesNotExist
      matchLabels:
        cluster-api.cattle.io/rancher-auto-import: 'true'
    setOwnerReferences: true
  clusterClass:
    patchResource: true
    setOwnerReferences: true
