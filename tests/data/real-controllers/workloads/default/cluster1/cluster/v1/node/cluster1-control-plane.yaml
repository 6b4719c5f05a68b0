apiVersion: v1
kind: Node
metadata:
  name: cluster1-control-plane
  uid: 8d4280d5-92a4-4174-ae93-bc1c194825fd
  labels:
    beta.kubernetes.io/os: linux
    kubernetes.io/hostname: cluster1-control-plane
    kubernetes.io/os: linux
  creationTimestamp: '2026-12-31T22:39:27Z'
spec:
  taints:
  - key: node-role.kubernetes.io/control-plane
    effect: NoSchedule
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: KubeletReady
    lastTransitionTime: '2026-12-31T22:40:22Z'
    message: kubelet is posting ready status
