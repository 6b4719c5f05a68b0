apiVersion: apps/v1
kind: Deployment
metadata:
  name: coredns
  namespace: kube-system
  uid: 8bf2871f-7104-45b2-8a8f-b90c291b21e3
  generation: 1
  creationTimestamp: '2027-01-01T04:28:22Z'
  annotations: {}
  managedFields:
  - time: '2027-01-01T04:28:22Z'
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
    lastTransitionTime: '2027-01-01T04:28:23Z'
    lastUpdateTime: '2027-01-01T04:28:23Z'
    message: Deployment has minimum availability.
  - type: Progressing
    status: 'True'
    reason: NewReplicaSetAvailable
    lastTransitionTime: '2027-01-01T04:28:22Z'
    lastUpdateTime: '2027-01-01T04:28:23Z'
    message: ReplicaSet "coredns-5cd6b959c9" has successfully progressed.
