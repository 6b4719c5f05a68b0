apiVersion: v1
kind: Node
metadata:
  name: cluster1-worker
  uid: f833105d-1264-4f72-ae1c-fc3442f8d7d5
  labels:
    beta.kubernetes.io/os: linux
    kubernetes.io/hostname: cluster1-worker
    kubernetes.io/os: linux
  creationTimestamp: '2027-01-01T04:28:22Z'
  managedFields:
  - time: '2027-01-01T04:28:22Z'
spec: {}
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: KubeletReady
    lastTransitionTime: '2027-01-01T04:28:23Z'
    message: kubelet is posting ready status
  nodeInfo:
    containerRuntimeVersion: ''
