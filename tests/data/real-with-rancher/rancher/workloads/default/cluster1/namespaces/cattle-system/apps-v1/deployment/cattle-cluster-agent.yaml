apiVersion: apps/v1
kind: Deployment
metadata:
  name: cattle-cluster-agent
  namespace: cattle-system
  uid: 05224a6b-a178-45b5-ba6c-104a803b90d0
  generation: 1
  creationTimestamp: '2027-01-01T04:29:11Z'
  annotations: {}
  managedFields:
  - time: '2027-01-01T04:29:11Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      app: cattle-cluster-agent
  strategy:
    type: RollingUpdate
  template:
    spec:
      containers:
      - name: cluster-register
        image: rancher/rancher-agent:v2.15.0
status:
  observedGeneration: 1
  availableReplicas: 1
  readyReplicas: 1
  conditions:
  - type: Available
    status: 'True'
    reason: MinimumReplicasAvailable
    lastTransitionTime: '2027-01-01T04:29:11Z'
    lastUpdateTime: '2027-01-01T04:29:11Z'
    message: Deployment has minimum availability.
  - type: Progressing
    status: 'True'
    reason: NewReplicaSetAvailable
    lastTransitionTime: '2027-01-01T04:29:11Z'
    lastUpdateTime: '2027-01-01T04:29:11Z'
    message: ReplicaSet "cattle-cluster-agent-d45c44dcf" has successfully progressed.
