apiVersion: v1
kind: Pod
metadata:
  name: kindnet-pq8s2
  namespace: kube-system
  uid: 6aa67df4-2376-45f4-b76b-65eec3d13f1f
  labels:
    controller-revision-hash: 6695b8f9cb
    k8s-app: kindnet
    pod-template-generation: '1'
  generation: 1
  creationTimestamp: '2027-01-01T04:28:22Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: DaemonSet
    name: kindnet
    uid: bab79475-1198-421c-94dc-61d9a4f6318f
  managedFields:
  - time: '2027-01-01T04:28:22Z'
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
  - name: kindnet
    image: kindnet
status:
  phase: Running
  podIP: 127.0.0.1
  podIPs:
  - ip: 127.0.0.1
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2027-01-01T04:28:23Z'
  containerStatuses:
  - name: kindnet
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T04:28:23Z'
    lastState: {}
