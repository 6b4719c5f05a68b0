apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: kindnet
  namespace: kube-system
  uid: bab79475-1198-421c-94dc-61d9a4f6318f
  generation: 1
  creationTimestamp: '2027-01-01T04:28:22Z'
  annotations: {}
  managedFields:
  - time: '2027-01-01T04:28:22Z'
spec:
  selector:
    matchLabels:
      k8s-app: kindnet
  template:
    spec:
      hostNetwork: true
      tolerations:
      - operator: Exists
      containers:
      - name: kindnet
        image: kindnet
status:
  observedGeneration: 1
  numberReady: 2
  desiredNumberScheduled: 2
