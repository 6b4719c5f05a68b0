apiVersion: v1
kind: Pod
metadata:
  name: cattle-cluster-agent-d45c44dcf-ngv85
  namespace: cattle-system
  uid: 6404524e-4b23-4431-b9a7-b5fb57d5316a
  labels:
    app: cattle-cluster-agent
    pod-template-hash: d45c44dcf
  generation: 1
  creationTimestamp: '2027-01-01T04:29:11Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: cattle-cluster-agent-d45c44dcf
    uid: 7a3bf159-0a8b-4843-9918-cde016b13247
  managedFields:
  - time: '2027-01-01T04:29:11Z'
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
  - name: cluster-register
    image: rancher/rancher-agent:v2.15.0
status:
  phase: Running
  podIP: 10.42.82.40
  podIPs:
  - ip: 10.42.82.40
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2027-01-01T04:29:11Z'
  containerStatuses:
  - name: cluster-register
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T04:29:11Z'
    lastState: {}
