apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: calico-node
  namespace: calico-system
  uid: 299cee45-3cb9-4ce4-af21-0cd41ba41eb8
  generation: 1
  creationTimestamp: '2027-01-01T05:00:37Z'
  annotations: {}
  managedFields:
  - time: '2027-01-01T05:00:37Z'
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
