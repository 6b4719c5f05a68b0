apiVersion: v1
kind: Node
metadata:
  name: cluster1-control-plane
  uid: 2e6160f7-510b-4fea-9468-301084b7cb59
  labels:
    beta.kubernetes.io/os: linux
    kubernetes.io/hostname: cluster1-control-plane
    kubernetes.io/os: linux
  creationTimestamp: '2026-12-31T22:17:42Z'
spec:
  taints:
  - key: node-role.kubernetes.io/control-plane
    effect: NoSchedule
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: KubeletReady
    lastTransitionTime: '2026-12-31T22:18:34Z'
    message: kubelet is posting ready status
