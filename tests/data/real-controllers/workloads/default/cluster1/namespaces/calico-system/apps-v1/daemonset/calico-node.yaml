apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: calico-node
  namespace: calico-system
  uid: 0fc6fc0f-23e5-4008-9106-237a282e66bf
  generation: 1
  creationTimestamp: '2026-12-31T22:40:22Z'
  annotations: {}
spec:
  selector:
    matchLabels:
      k8s-app: calico-node
  template:
    spec:
      hostNetwork: true
      tolerations:
      - operator: Exists
      containers:
      - name: calico-node
        image: calico-node
status:
  observedGeneration: 1
  numberReady: 2
  desiredNumberScheduled: 2
