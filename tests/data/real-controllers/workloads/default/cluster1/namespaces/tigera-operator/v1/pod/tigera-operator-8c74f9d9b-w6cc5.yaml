apiVersion: v1
kind: Pod
metadata:
  name: tigera-operator-8c74f9d9b-w6cc5
  namespace: tigera-operator
  uid: a6eeb850-63c4-497b-96c9-9342359bcded
  labels:
    k8s-app: tigera-operator
    pod-template-hash: 8c74f9d9b
  generation: 1
  creationTimestamp: '2026-12-31T22:40:22Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: tigera-operator-8c74f9d9b
    uid: f7b2e94b-6b26-49f4-9a86-fb348adaac11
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
    lastTransitionTime: '2026-12-31T22:40:22Z'
  containerStatuses:
  - name: tigera-operator
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2026-12-31T22:40:22Z'
