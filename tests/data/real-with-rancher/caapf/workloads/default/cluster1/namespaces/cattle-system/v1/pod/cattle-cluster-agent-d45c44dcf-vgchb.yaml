apiVersion: v1
kind: Pod
metadata:
  name: cattle-cluster-agent-d45c44dcf-vgchb
  namespace: cattle-system
  uid: 042342d9-5b8c-4581-9c7f-a8616dc9e24c
  labels:
    app: cattle-cluster-agent
    pod-template-hash: d45c44dcf
  generation: 1
  creationTimestamp: '2027-01-01T05:00:46Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: cattle-cluster-agent-d45c44dcf
    uid: d7b4951c-8155-4047-9ee3-8bd3accc6e2e
  managedFields:
  - time: '2027-01-01T05:00:46Z'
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
  podIP: 10.42.226.217
  podIPs:
  - ip: 10.42.226.217
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2027-01-01T05:00:46Z'
  containerStatuses:
  - name: cluster-register
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T05:00:46Z'
    lastState: {}
