apiVersion: v1
kind: Node
metadata:
  creationTimestamp: '2027-01-01T04:28:21Z'
  name: management
  resourceVersion: '525'
  uid: af3c6c0a-ed9d-4691-a4b5-c14d2ea35db4
spec:
  taints:
  - effect: NoSchedule
    key: node.kubernetes.io/not-ready
status:
  addresses:
  - address: 127.0.0.1
    type: InternalIP
  daemonEndpoints:
    kubeletEndpoint:
      Port: 35441
  nodeInfo:
    architecture: ''
    bootID: ''
    containerRuntimeVersion: ''
    kernelVersion: ''
    kubeProxyVersion: ''
    kubeletVersion: ''
    machineID: ''
    operatingSystem: ''
    osImage: ''
    systemUUID: ''
