apiVersion: v1
kind: Node
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  name: management
  resourceVersion: '527'
  uid: 12daa882-e262-4d79-89e9-b5f6eb16ff48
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
      Port: 34153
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
