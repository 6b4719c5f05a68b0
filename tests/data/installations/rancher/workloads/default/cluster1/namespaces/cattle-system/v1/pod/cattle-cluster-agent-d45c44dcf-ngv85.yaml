apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T04:29:11Z'
  generateName: cattle-cluster-agent-d45c44dcf-
  generation: 1
  labels:
    app: cattle-cluster-agent
    pod-template-hash: d45c44dcf
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:generateName: {}
        f:labels:
          .: {}
          f:app: {}
          f:pod-template-hash: {}
        f:ownerReferences:
          .: {}
          k:{"uid":"7a3bf159-0a8b-4843-9918-cde016b13247"}: {}
      f:spec:
        f:containers:
          k:{"name":"cluster-register"}:
            .: {}
            f:image: {}
            f:imagePullPolicy: {}
            f:name: {}
            f:resources: {}
            f:terminationMessagePath: {}
            f:terminationMessagePolicy: {}
        f:dnsPolicy: {}
        f:enableServiceLinks: {}
        f:restartPolicy: {}
        f:schedulerName: {}
        f:securityContext: {}
        f:terminationGracePeriodSeconds: {}
    manager: kube-controller-manager
    operation: Update
    time: '2027-01-01T04:29:11Z'
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:conditions:
          k:{"type":"Ready"}:
            .: {}
            f:lastProbeTime: {}
            f:lastTransitionTime: {}
            f:status: {}
            f:type: {}
        f:containerStatuses: {}
        f:phase: {}
        f:podIP: {}
        f:podIPs:
          .: {}
          k:{"ip":"10.42.82.40"}:
            .: {}
            f:ip: {}
        f:startTime: {}
    manager: nodes
    operation: Update
    subresource: status
    time: '2027-01-01T04:29:11Z'
  name: cattle-cluster-agent-d45c44dcf-ngv85
  namespace: cattle-system
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: cattle-cluster-agent-d45c44dcf
    uid: 7a3bf159-0a8b-4843-9918-cde016b13247
  resourceVersion: '819'
  uid: 6404524e-4b23-4431-b9a7-b5fb57d5316a
spec:
  containers:
  - image: rancher/rancher-agent:v2.15.0
    imagePullPolicy: IfNotPresent
    name: cluster-register
    resources: {}
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: cluster1-worker
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 30
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: '2027-01-01T04:29:11Z'
    status: 'True'
    type: Ready
  containerStatuses:
  - image: rancher/rancher-agent:v2.15.0
    imageID: ''
    lastState: {}
    name: cluster-register
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T04:29:11Z'
  phase: Running
  podIP: 10.42.82.40
  podIPs:
  - ip: 10.42.82.40
  qosClass: BestEffort
  startTime: '2027-01-01T04:29:11Z'
