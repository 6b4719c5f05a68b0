apiVersion: v1
kind: Node
metadata:
  name: cluster1-worker
  uid: f9d3d512-505c-4cc7-ae18-720013600491
  labels:
    beta.kubernetes.io/os: linux
    kubernetes.io/hostname: cluster1-worker
    kubernetes.io/os: linux
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:03Z'
spec: {}
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: KubeletReady
    lastTransitionTime: '2027-01-01T05:00:37Z'
    message: kubelet is posting ready status
  nodeInfo:
    containerRuntimeVersion: ''
