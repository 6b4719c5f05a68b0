apiVersion: v1
kind: Pod
metadata:
  name: tigera-operator-8c74f9d9b-cf5g8
  namespace: tigera-operator
  uid: 95da81c6-7c96-468a-9cc1-cc006b4ea79b
  labels:
    k8s-app: tigera-operator
    pod-template-hash: 8c74f9d9b
  generation: 1
  creationTimestamp: '2026-12-31T22:18:34Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: tigera-operator-8c74f9d9b
    uid: 5c0ea94a-0462-489b-ae32-8d6ce324d30f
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
    lastTransitionTime: '2026-12-31T22:18:34Z'
  containerStatuses:
  - name: tigera-operator
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2026-12-31T22:18:34Z'
