apiVersion: apps/v1
kind: Deployment
metadata:
  name: tigera-operator
  namespace: tigera-operator
  uid: 5f87460a-41fe-4f82-88ff-a9bec647ec5c
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: eab85f6f541b9b3dfee906d85f89c541f3e0ecfd
  generation: 1
  creationTimestamp: '2026-12-31T22:18:34Z'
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
