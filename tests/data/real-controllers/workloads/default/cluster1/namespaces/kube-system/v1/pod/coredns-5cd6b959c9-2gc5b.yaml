apiVersion: v1
kind: Pod
metadata:
  name: coredns-5cd6b959c9-2gc5b
  namespace: kube-system
  uid: bab5f8e7-e4fb-4138-b397-8133d7a23109
  labels:
    k8s-app: coredns
    pod-template-hash: 5cd6b959c9
  generation: 1
  creationTimestamp: '2026-12-31T22:39:27Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: coredns-5cd6b959c9
    uid: c4b10e84-323e-42e5-9571-46cd64d76039
spec:
  tolerations:
  - key: node.kubernetes.io/not-ready
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  - key: node.kubernetes.io/unreachable
    operator: Exists
    effect: NoExecute
    tolerationSeconds: 300
  nodeName: cluster1-worker
  containers:
  - name: coredns
    image: coredns
status:
  phase: Running
  podIP: 10.42.223.104
  podIPs:
  - ip: 10.42.223.104
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2026-12-31T22:40:22Z'
  containerStatuses:
  - name: coredns
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2026-12-31T22:40:22Z'
