apiVersion: v1
kind: Node
metadata:
  name: cluster1-worker
  uid: cb4fa9b0-44a8-4b76-9bd0-86eaa5244354
  labels:
    beta.kubernetes.io/os: linux
    kubernetes.io/hostname: cluster1-worker
    kubernetes.io/os: linux
  creationTimestamp: '2026-12-31T22:39:27Z'
spec: {}
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: KubeletReady
    lastTransitionTime: '2026-12-31T22:40:22Z'
    message: kubelet is posting ready status
