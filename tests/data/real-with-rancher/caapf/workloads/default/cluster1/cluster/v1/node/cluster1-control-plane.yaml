apiVersion: v1
kind: Node
metadata:
  name: cluster1-control-plane
  uid: c009b470-afb5-4967-a99a-27d5efddebe6
  labels:
    beta.kubernetes.io/os: linux
    kubernetes.io/hostname: cluster1-control-plane
    kubernetes.io/os: linux
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:37Z'
spec:
  taints:
  - effect: NoSchedule
    key: node-role.kubernetes.io/control-plane
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: KubeletReady
    lastTransitionTime: '2027-01-01T05:00:37Z'
    message: kubelet is posting ready status
  nodeInfo:
    containerRuntimeVersion: ''
