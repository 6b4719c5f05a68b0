apiVersion: v1
kind: Pod
metadata:
  name: coredns-5cd6b959c9-7w7gp
  namespace: kube-system
  uid: b8c1d40d-674b-4d4a-bd1c-c682ae6a9d72
  labels:
    k8s-app: coredns
    pod-template-hash: 5cd6b959c9
  generation: 1
  creationTimestamp: '2027-01-01T05:00:03Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: coredns-5cd6b959c9
    uid: 985bbcd8-e56b-4a67-a8d9-fdb609fb213c
  managedFields:
  - time: '2027-01-01T05:00:03Z'
spec:
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  nodeName: cluster1-worker
  containers:
  - name: coredns
    image: coredns
status:
  phase: Running
  podIP: 10.42.247.121
  podIPs:
  - ip: 10.42.247.121
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2027-01-01T05:00:37Z'
  containerStatuses:
  - name: coredns
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T05:00:37Z'
    lastState: {}
