apiVersion: v1
kind: Pod
metadata:
  name: fleet-agent-58bdc6cbcc-jjlfb
  namespace: cattle-fleet-system
  uid: 78276f3b-c1e7-4de8-9655-a210dbb0b513
  labels:
    app: fleet-agent
    pod-template-hash: 58bdc6cbcc
  generation: 1
  creationTimestamp: '2026-12-31T22:17:51Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: fleet-agent-58bdc6cbcc
    uid: 70fbf6a8-9027-4761-ba3c-0a1abed5635d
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
    lastTransitionTime: '2026-12-31T22:17:51Z'
  containerStatuses:
  - name: fleet-agent
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2026-12-31T22:17:51Z'
