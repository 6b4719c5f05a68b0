apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T04:28:22Z'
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
          k:{"uid":"8c668d4e-e47d-4845-bde0-3729032446df"}: {}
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
    time: '2027-01-01T04:28:22Z'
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
    time: '2027-01-01T04:28:22Z'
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
          k:{"ip":"10.42.79.29"}:
            .: {}
            f:ip: {}
        f:startTime: {}
    manager: nodes
    operation: Update
    subresource: status
    time: '2027-01-01T04:28:23Z'
  name: coredns-5cd6b959c9-7bzs6
  namespace: kube-system
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: coredns-5cd6b959c9
    uid: 8c668d4e-e47d-4845-bde0-3729032446df
  resourceVersion: '585'
  uid: dc279287-58f8-43c9-9670-ed4eaffdac60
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
    lastTransitionTime: '2027-01-01T04:28:23Z'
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
        startedAt: '2027-01-01T04:28:23Z'
  phase: Running
  podIP: 10.42.79.29
  podIPs:
  - ip: 10.42.79.29
  qosClass: BestEffort
  startTime: '2027-01-01T04:28:23Z'
