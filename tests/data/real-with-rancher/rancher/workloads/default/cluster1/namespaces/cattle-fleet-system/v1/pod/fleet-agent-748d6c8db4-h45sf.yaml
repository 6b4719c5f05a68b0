apiVersion: v1
kind: Pod
metadata:
  name: fleet-agent-748d6c8db4-h45sf
  namespace: cattle-fleet-system
  uid: bc47a25a-a2a7-4fc9-a78e-c7a1a732f91a
  labels:
    app: fleet-agent
    pod-template-hash: 748d6c8db4
  generation: 1
  creationTimestamp: '2027-01-01T04:29:41Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: fleet-agent-748d6c8db4
    uid: 0b6dcbc4-8045-4968-b2bf-de10423e1201
  managedFields:
  - time: '2027-01-01T04:29:41Z'
spec:
  tolerations:
  - effect: NoSchedule
    key: node.cloudprovider.kubernetes.io/uninitialized
    operator: Equal
    value: 'true'
  - effect: NoSchedule
    key: cattle.io/os
    operator: Equal
    value: linux
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  nodeName: cluster1-worker
  nodeSelector:
    kubernetes.io/os: linux
  containers:
  - name: fleet-agent
    image: fleet-agent:sandbox
    env: []
status:
  phase: Running
  podIP: 10.42.99.171
  podIPs:
  - ip: 10.42.99.171
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2027-01-01T04:29:41Z'
  containerStatuses:
  - name: fleet-agent
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T04:29:41Z'
    lastState: {}
