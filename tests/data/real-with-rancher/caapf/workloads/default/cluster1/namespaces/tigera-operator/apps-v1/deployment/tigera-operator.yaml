apiVersion: apps/v1
kind: Deployment
metadata:
  name: tigera-operator
  namespace: tigera-operator
  uid: 89225ee2-db24-4701-985c-124720258c21
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: eab85f6f541b9b3dfee906d85f89c541f3e0ecfd
  generation: 1
  creationTimestamp: '2027-01-01T05:00:37Z'
  annotations:
    objectset.rio.cattle.io/id: default-calico-cni-cattle-fleet-system
  managedFields:
  - time: '2027-01-01T05:00:37Z'
spec:
  replicas: 1
  selector:
    matchLabels:
      k8s-app: tigera-operator
  strategy:
    type: RollingUpdate
  template:
    spec:
      hostNetwork: true
      tolerations:
      - operator: Exists
      containers:
      - name: tigera-operator
        image: tigera-operator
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
    lastTransitionTime: '2027-01-01T05:00:37Z'
    lastUpdateTime: '2027-01-01T05:00:37Z'
    message: ReplicaSet "tigera-operator-8c74f9d9b" has successfully progressed.
