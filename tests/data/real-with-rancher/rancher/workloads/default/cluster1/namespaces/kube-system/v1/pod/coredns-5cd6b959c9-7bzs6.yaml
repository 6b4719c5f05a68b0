apiVersion: v1
kind: Pod
metadata:
  name: coredns-5cd6b959c9-7bzs6
  namespace: kube-system
  uid: dc279287-58f8-43c9-9670-ed4eaffdac60
  labels:
    k8s-app: coredns
    pod-template-hash: 5cd6b959c9
  generation: 1
  creationTimestamp: '2027-01-01T04:28:22Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: coredns-5cd6b959c9
    uid: 8c668d4e-e47d-4845-bde0-3729032446df
  managedFields:
  - time: '2027-01-01T04:28:22Z'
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
  podIP: 10.42.79.29
  podIPs:
  - ip: 10.42.79.29
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2027-01-01T04:28:23Z'
  containerStatuses:
  - name: coredns
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T04:28:23Z'
    lastState: {}
