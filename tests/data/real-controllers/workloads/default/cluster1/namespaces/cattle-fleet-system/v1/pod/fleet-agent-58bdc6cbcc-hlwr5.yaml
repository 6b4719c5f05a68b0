apiVersion: v1
kind: Pod
metadata:
  name: fleet-agent-58bdc6cbcc-hlwr5
  namespace: cattle-fleet-system
  uid: 8d2f181d-2986-4939-897f-82651e387c8a
  labels:
    app: fleet-agent
    pod-template-hash: 58bdc6cbcc
  generation: 1
  creationTimestamp: '2026-12-31T22:40:23Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: fleet-agent-58bdc6cbcc
    uid: 9a1956b9-2fcb-4290-a860-b76ab168b63a
spec:
  hostNetwork: true
  tolerations:
  - key: node.cloudprovider.kubernetes.io/uninitialized
    operator: Equal
    value: 'true'
    effect: NoSchedule
  - key: cattle.io/os
    operator: Equal
    value: linux
    effect: NoSchedule
  - key: node.cloudprovider.kubernetes.io/uninitialized
    operator: Equal
    value: 'true'
    effect: NoSchedule
  - key: node.cluster.x-k8s.io/uninitialized
    operator: Exists
    effect: NoSchedule
  - key: node.kubernetes.io/not-ready
    operator: Exists
    effect: NoSchedule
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
  - name: fleet-agent
    image: fleet-agent:sandbox
    env:
    - name: FLEET_AGENT_METRICS_BIND_ADDRESS
      value: :18080
    - name: FLEET_AGENT_PROBE_BIND_ADDRESS
      value: :18081
status:
  phase: Running
  podIP: 127.0.0.1
  podIPs:
  - ip: 127.0.0.1
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2026-12-31T22:40:23Z'
  containerStatuses:
  - name: fleet-agent
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2026-12-31T22:40:23Z'
