apiVersion: v1
kind: Pod
metadata:
  name: coredns-5cd6b959c9-dgm7p
  namespace: kube-system
  uid: 874afd5b-5d0f-4868-b65c-c9a611639fa0
  labels:
    k8s-app: coredns
    pod-template-hash: 5cd6b959c9
  generation: 1
  creationTimestamp: '2026-12-31T22:17:42Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: coredns-5cd6b959c9
    uid: 0b5a0e3b-2d1e-4674-949e-d18357075285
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
  podIP: 10.42.213.61
  podIPs:
  - ip: 10.42.213.61
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2026-12-31T22:18:34Z'
  containerStatuses:
  - name: coredns
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2026-12-31T22:18:34Z'
