apiVersion: apps/v1
kind: Deployment
metadata:
  name: cattle-cluster-agent
  namespace: cattle-system
  uid: a87b39f1-cf77-4210-8167-e9fde9e8177f
  generation: 1
  creationTimestamp: '2027-01-01T05:00:46Z'
  annotations: {}
  managedFields:
  - time: '2027-01-01T05:00:46Z'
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
    lastTransitionTime: '2027-01-01T05:00:46Z'
    lastUpdateTime: '2027-01-01T05:00:46Z'
    message: Deployment has minimum availability.
  - type: Progressing
    status: 'True'
    reason: NewReplicaSetAvailable
    lastTransitionTime: '2027-01-01T05:00:46Z'
    lastUpdateTime: '2027-01-01T05:00:46Z'
    message: ReplicaSet "cattle-cluster-agent-d45c44dcf" has successfully progressed.
