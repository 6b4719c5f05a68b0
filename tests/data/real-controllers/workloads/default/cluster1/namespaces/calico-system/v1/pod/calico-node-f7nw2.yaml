apiVersion: v1
kind: Pod
metadata:
  name: calico-node-f7nw2
  namespace: calico-system
  uid: f6d648f5-9d1a-4085-aa94-34ea8b21598f
  labels:
    controller-revision-hash: 86cbd6d847
    k8s-app: calico-node
    pod-template-generation: '1'
  generation: 1
  creationTimestamp: '2026-12-31T22:40:22Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: DaemonSet
    name: calico-node
    uid: 0fc6fc0f-23e5-4008-9106-237a282e66bf
spec:
  hostNetwork: true
  tolerations:
  - operator: Exists
  - key: node.kubernetes.io/not-ready
    operator: Exists
    effect: NoExecute
  - key: node.kubernetes.io/unreachable
    operator: Exists
    effect: NoExecute
  - key: node.kubernetes.io/disk-pressure
    operator: Exists
    effect: NoSchedule
  - key: node.kubernetes.io/memory-pressure
    operator: Exists
    effect: NoSchedule
  - key: node.kubernetes.io/pid-pressure
    operator: Exists
    effect: NoSchedule
  - key: node.kubernetes.io/unschedulable
    operator: Exists
    effect: NoSchedule
  - key: node.kubernetes.io/network-unavailable
    operator: Exists
    effect: NoSchedule
  nodeName: cluster1-worker
  containers:
  - name: calico-node
    image: calico-node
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
  - name: calico-node
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2026-12-31T22:40:22Z'
