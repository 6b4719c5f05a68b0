apiVersion: v1
kind: Node
metadata:
  name: cluster1-worker
  uid: ab1e30ef-3b94-49b0-8d04-3e53fdd52603
  labels:
    beta.kubernetes.io/os: linux
    kubernetes.io/hostname: cluster1-worker
    kubernetes.io/os: linux
  creationTimestamp: '2026-12-31T22:17:42Z'
spec: {}
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: KubeletReady
    lastTransitionTime: '2026-12-31T22:18:34Z'
    message: kubelet is posting ready status
