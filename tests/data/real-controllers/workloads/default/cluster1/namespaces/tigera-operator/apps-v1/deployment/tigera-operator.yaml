apiVersion: apps/v1
kind: Deployment
metadata:
  name: tigera-operator
  namespace: tigera-operator
  uid: 3c644a67-c709-4cd7-bc65-3a319e970a99
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: eab85f6f541b9b3dfee906d85f89c541f3e0ecfd
  generation: 1
  creationTimestamp: '2026-12-31T22:40:22Z'
  annotations:
    objectset.rio.cattle.io/id: default-calico-cni-cattle-fleet-system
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
