apiVersion: apps/v1
kind: Deployment
metadata:
  name: coredns
  namespace: kube-system
  uid: 521ff256-43c1-4f2c-a007-7c4dd1d098a9
  generation: 1
  creationTimestamp: '2027-01-01T05:00:03Z'
  annotations: {}
  managedFields:
  - time: '2027-01-01T05:00:03Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      k8s-app: coredns
  strategy:
    type: RollingUpdate
  template:
    spec:
      containers:
      - name: coredns
        image: coredns
status:
  observedGeneration: 1
  availableReplicas: 1
  readyReplicas: 1
  conditions:
  - type: Available
    status: 'True'
    reason: MinimumReplicasAvailable
    lastTransitionTime: '2027-01-01T05:00:37Z'
    lastUpdateTime: '2027-01-01T05:00:37Z'
    message: Deployment has minimum availability.
  - type: Progressing
    status: 'True'
    reason: NewReplicaSetAvailable
    lastTransitionTime: '2027-01-01T05:00:03Z'
    lastUpdateTime: '2027-01-01T05:00:37Z'
    message: ReplicaSet "coredns-5cd6b959c9" has successfully progressed.
