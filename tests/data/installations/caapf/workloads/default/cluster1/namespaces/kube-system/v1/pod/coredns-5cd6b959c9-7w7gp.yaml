apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  generateName: coredns-5cd6b959c9-
  generation: 1
  labels:
    k8s-app: coredns
    pod-template-hash: 5cd6b959c9
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:generateName: {}
        f:labels:
          .: {}
          f:k8s-app: {}
          f:pod-template-hash: {}
        f:ownerReferences:
          .: {}
          k:{"uid":"985bbcd8-e56b-4a67-a8d9-fdb609fb213c"}: {}
      f:spec:
        f:containers:
          k:{"name":"coredns"}:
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
    time: '2027-01-01T05:00:03Z'
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:conditions:
          .: {}
          k:{"type":"PodScheduled"}:
            f:message: {}
            f:observedGeneration: {}
            f:reason: {}
    manager: kube-scheduler
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:03Z'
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
          k:{"ip":"10.42.247.121"}:
            .: {}
            f:ip: {}
        f:startTime: {}
    manager: nodes
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:37Z'
  name: coredns-5cd6b959c9-7w7gp
  namespace: kube-system
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: coredns-5cd6b959c9
    uid: 985bbcd8-e56b-4a67-a8d9-fdb609fb213c
  resourceVersion: '1061'
  uid: b8c1d40d-674b-4d4a-bd1c-c682ae6a9d72
spec:
  containers:
  - image: coredns
    imagePullPolicy: Always
    name: coredns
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
    lastTransitionTime: '2027-01-01T05:00:37Z'
    status: 'True'
    type: Ready
  containerStatuses:
  - image: coredns
    imageID: ''
    lastState: {}
    name: coredns
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T05:00:37Z'
  phase: Running
  podIP: 10.42.247.121
  podIPs:
  - ip: 10.42.247.121
  qosClass: BestEffort
  startTime: '2027-01-01T05:00:37Z'
