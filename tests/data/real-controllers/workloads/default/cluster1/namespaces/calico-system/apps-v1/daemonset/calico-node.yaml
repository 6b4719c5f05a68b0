apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: calico-node
  namespace: calico-system
  uid: 40dcb32e-ad41-4460-8fb9-931e306def4b
  generation: 1
  creationTimestamp: '2026-12-31T22:18:34Z'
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
