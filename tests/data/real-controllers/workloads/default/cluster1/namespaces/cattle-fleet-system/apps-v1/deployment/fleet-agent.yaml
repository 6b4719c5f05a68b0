apiVersion: apps/v1
kind: Deployment
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: e787cb24-483e-4cf5-ba5f-ee57dd95b3ef
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  generation: 2
  creationTimestamp: '2026-12-31T22:39:34Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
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
      - key: node.cloudprovider.kubernetes.io/uninitialized
        operator: Equal
        value: 'true'
        effect: NoSchedule
      - key: cattle.io/os
        operator: Equal
        value: linux
        effect: NoSchedule
      - key: node.cloudprovider.kubernetes.io/uninitialized
        operator: Equal
        value: 'true'
        effect: NoSchedule
      - key: node.cluster.x-k8s.io/uninitialized
        operator: Exists
        effect: NoSchedule
      - key: node.kubernetes.io/not-ready
        operator: Exists
        effect: NoSchedule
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
