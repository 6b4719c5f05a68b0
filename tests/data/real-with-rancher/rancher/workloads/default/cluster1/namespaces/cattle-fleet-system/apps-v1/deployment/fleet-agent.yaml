apiVersion: apps/v1
kind: Deployment
metadata:
  name: fleet-agent
  namespace: cattle-fleet-system
  uid: 1420fb5d-b69b-49c3-9565-59c63797e560
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  generation: 2
  creationTimestamp: '2027-01-01T04:29:41Z'
  annotations:
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
  managedFields:
  - time: '2027-01-01T04:30:33Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: fleet-agent
  strategy:
    type: RollingUpdate
  template:
    spec:
      tolerations:
      - effect: NoSchedule
        key: node.cloudprovider.kubernetes.io/uninitialized
        operator: Equal
        value: 'true'
      - effect: NoSchedule
        key: cattle.io/os
        operator: Equal
        value: linux
      nodeSelector:
        kubernetes.io/os: linux
      containers:
      - name: fleet-agent
        image: fleet-agent:sandbox
        env: []
status:
  observedGeneration: 2
  availableReplicas: 1
  readyReplicas: 1
  conditions:
  - type: Available
    status: 'True'
    reason: MinimumReplicasAvailable
    lastTransitionTime: '2027-01-01T04:29:41Z'
    lastUpdateTime: '2027-01-01T04:29:41Z'
    message: Deployment has minimum availability.
  - type: Progressing
    status: 'True'
    reason: NewReplicaSetAvailable
    lastTransitionTime: '2027-01-01T04:29:41Z'
    lastUpdateTime: '2027-01-01T04:29:41Z'
    message: ReplicaSet "fleet-agent-748d6c8db4" has successfully progressed.
