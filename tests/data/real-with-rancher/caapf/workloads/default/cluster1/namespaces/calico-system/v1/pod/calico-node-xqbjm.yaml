apiVersion: v1
kind: Pod
metadata:
  name: calico-node-xqbjm
  namespace: calico-system
  uid: 884b8a07-0006-47c3-a5bb-1470a9eae97d
  labels:
    controller-revision-hash: 86cbd6d847
    k8s-app: calico-node
    pod-template-generation: '1'
  generation: 1
  creationTimestamp: '2027-01-01T05:00:37Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: DaemonSet
    name: calico-node
    uid: 299cee45-3cb9-4ce4-af21-0cd41ba41eb8
  managedFields:
  - time: '2027-01-01T05:00:37Z'
spec:
  hostNetwork: true
  tolerations:
  - operator: Exists
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
  - effect: NoSchedule
    key: node.kubernetes.io/disk-pressure
    operator: Exists
  - effect: NoSchedule
    key: node.kubernetes.io/memory-pressure
    operator: Exists
  - effect: NoSchedule
    key: node.kubernetes.io/pid-pressure
    operator: Exists
  - effect: NoSchedule
    key: node.kubernetes.io/unschedulable
    operator: Exists
  - effect: NoSchedule
    key: node.kubernetes.io/network-unavailable
    operator: Exists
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
    lastTransitionTime: '2027-01-01T05:00:37Z'
  containerStatuses:
  - name: calico-node
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T05:00:37Z'
    lastState: {}
