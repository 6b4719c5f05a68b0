apiVersion: apps/v1
kind: Deployment
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: b446ba15-7c99-48b0-bdee-79ca35d80baf
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  generation: 2
  creationTimestamp: '2027-01-01T05:00:32Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
  managedFields:
  - time: '2027-01-01T05:00:37Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: fleet-agent
  strategy:
    type: Recreate
  template:
    spec:
      hostNetwork: true
      tolerations:
      - effect: NoSchedule
        key: node.cloudprovider.kubernetes.io/uninitialized
        operator: Equal
        value: 'true'
      - effect: NoSchedule
        key: cattle.io/os
        operator: Equal
        value: linux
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
      nodeSelector:
        kubernetes.io/os: linux
      containers:
      - name: fleet-agent
        image: fleet-agent:sandbox
        env:
        - name: FLEET_AGENT_METRICS_BIND_ADDRESS
          value: :18080
        - name: FLEET_AGENT_PROBE_BIND_ADDRESS
          value: :18081
status:
  observedGeneration: 2
  availableReplicas: 1
  readyReplicas: 1
  conditions:
  - type: Available
    status: 'True'
    reason: MinimumReplicasAvailable
    lastTransitionTime: '2027-01-01T05:00:32Z'
    lastUpdateTime: '2027-01-01T05:00:32Z'
    message: Deployment has minimum availability.
  - type: Progressing
    status: 'True'
    reason: NewReplicaSetAvailable
    lastTransitionTime: '2027-01-01T05:00:32Z'
    lastUpdateTime: '2027-01-01T05:00:32Z'
    message: ReplicaSet "fleet-agent-69498fd4c8" has successfully progressed.
