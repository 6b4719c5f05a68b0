apiVersion: v1
kind: Node
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
  labels:
    beta.kubernetes.io/os: linux
    kubernetes.io/hostname: cluster1-control-plane
    kubernetes.io/os: linux
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:kubernetes.io/hostname: {}
          f:kubernetes.io/os: {}
    manager: capi
    operation: Apply
    time: '2027-01-01T04:28:22Z'
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:beta.kubernetes.io/os: {}
      f:spec:
        f:taints: {}
    manager: kube-controller-manager
    operation: Update
    time: '2027-01-01T04:28:23Z'
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:addresses:
          .: {}
          k:{"type":"InternalIP"}:
            .: {}
            f:address: {}
            f:type: {}
        f:allocatable:
          .: {}
          f:cpu: {}
          f:memory: {}
          f:pods: {}
        f:capacity:
          .: {}
          f:cpu: {}
          f:memory: {}
          f:pods: {}
        f:conditions:
          .: {}
          k:{"type":"Ready"}:
            .: {}
            f:lastHeartbeatTime: {}
            f:lastTransitionTime: {}
            f:message: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:daemonEndpoints:
          f:kubeletEndpoint:
            f:Port: {}
    manager: nodes
    operation: Update
    subresource: status
    time: '2027-01-01T04:28:23Z'
  name: cluster1-control-plane
  resourceVersion: '583'
  uid: daadbe2c-9f01-44af-84f1-39f59964c36d
spec:
  taints:
  - effect: NoSchedule
    key: node-role.kubernetes.io/control-plane
status:
  addresses:
  - address: 127.0.0.1
    type: InternalIP
  allocatable:
    cpu: '8'
    memory: 16Gi
    pods: '110'
  capacity:
    cpu: '8'
    memory: 16Gi
    pods: '110'
  conditions:
  - lastHeartbeatTime: null
    lastTransitionTime: '2027-01-01T04:28:23Z'
    message: kubelet is posting ready status
    reason: KubeletReady
    status: 'True'
    type: Ready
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
