apiVersion: v1
kind: Pod
metadata:
  name: tigera-operator-8c74f9d9b-4sfrj
  namespace: tigera-operator
  uid: d6e7d15f-3498-4c15-8fd8-0896b6ebc238
  labels:
    k8s-app: tigera-operator
    pod-template-hash: 8c74f9d9b
  generation: 1
  creationTimestamp: '2027-01-01T05:00:37Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: tigera-operator-8c74f9d9b
    uid: 26c7a790-098b-4b80-b83c-f448ac320762
  managedFields:
  - time: '2027-01-01T05:00:37Z'
spec:
  hostNetwork: true
  tolerations:
  - operator: Exists
  nodeName: cluster1-control-plane
  containers:
  - name: tigera-operator
    image: tigera-operator
status:
  phase: Running
  podIP: 127.0.0.1
  podIPs:
  - ip: 127.0.0.1
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2027-01-01T05:00:37Z'
  containerStatuses:
  - name: tigera-operator
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T05:00:37Z'
    lastState: {}
