apiVersion: v1
kind: Node
metadata:
  name: cluster1-control-plane
  uid: daadbe2c-9f01-44af-84f1-39f59964c36d
  labels:
    beta.kubernetes.io/os: linux
    kubernetes.io/hostname: cluster1-control-plane
    kubernetes.io/os: linux
  creationTimestamp: '2027-01-01T04:28:22Z'
  managedFields:
  - time: '2027-01-01T04:28:23Z'
spec:
  taints:
  - effect: NoSchedule
    key: node-role.kubernetes.io/control-plane
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: KubeletReady
    lastTransitionTime: '2027-01-01T04:28:23Z'
    message: kubelet is posting ready status
  nodeInfo:
    containerRuntimeVersion: ''
