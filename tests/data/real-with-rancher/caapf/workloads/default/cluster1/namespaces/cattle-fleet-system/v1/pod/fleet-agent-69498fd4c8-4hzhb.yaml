apiVersion: v1
kind: Pod
metadata:
  name: fleet-agent-69498fd4c8-4hzhb
  namespace: cattle-fleet-system
  uid: 31c5c326-0e4d-42c1-ae24-ec0285ffdd55
  labels:
    app: fleet-agent
    pod-template-hash: 69498fd4c8
  generation: 1
  creationTimestamp: '2027-01-01T05:00:32Z'
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: fleet-agent-69498fd4c8
    uid: 2d9db7e0-3fdd-44d4-9c2b-c4c5d37f6520
  managedFields:
  - time: '2027-01-01T05:00:32Z'
spec:
  hostNetwork: true
  tolerations:
  - effect: NoSchedule
    key: node.cloudprovider.kubernetes.io/uninitialized
    operator: Equal
    value: 'true'
  - effect: NoSchedule
    key: cattle.io/os
    operator: Equal
    value: linux
  - effect: NoSchedule
    key: node.cloudprovider.kubernetes.io/uninitialized
    operator: Equal
    value: 'true'
  - effect: NoSchedule
    key: node.cluster.x-k8s.io/uninitialized
    operator: Exists
  - effect: NoSchedule
    key: node.kubernetes.io/not-ready
    operator: Exists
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
    lastTransitionTime: '2027-01-01T05:00:32Z'
  containerStatuses:
  - name: fleet-agent
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T05:00:32Z'
    lastState: {}
