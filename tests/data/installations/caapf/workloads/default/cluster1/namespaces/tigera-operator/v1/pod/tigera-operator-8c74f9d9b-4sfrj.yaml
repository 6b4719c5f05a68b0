apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T05:00:37Z'
  generateName: tigera-operator-8c74f9d9b-
  generation: 1
  labels:
    k8s-app: tigera-operator
    pod-template-hash: 8c74f9d9b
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
          k:{"uid":"26c7a790-098b-4b80-b83c-f448ac320762"}: {}
      f:spec:
        f:containers:
          k:{"name":"tigera-operator"}:
            .: {}
            f:image: {}
            f:imagePullPolicy: {}
            f:name: {}
            f:resources: {}
            f:terminationMessagePath: {}
            f:terminationMessagePolicy: {}
        f:dnsPolicy: {}
        f:enableServiceLinks: {}
        f:hostNetwork: {}
        f:restartPolicy: {}
        f:schedulerName: {}
        f:securityContext: {}
        f:terminationGracePeriodSeconds: {}
        f:tolerations: {}
    manager: kube-controller-manager
    operation: Update
    time: '2027-01-01T05:00:37Z'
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
          k:{"ip":"127.0.0.1"}:
            .: {}
            f:ip: {}
        f:startTime: {}
    manager: nodes
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:37Z'
  name: tigera-operator-8c74f9d9b-4sfrj
  namespace: tigera-operator
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: tigera-operator-8c74f9d9b
    uid: 26c7a790-098b-4b80-b83c-f448ac320762
  resourceVersion: '1029'
  uid: d6e7d15f-3498-4c15-8fd8-0896b6ebc238
spec:
  containers:
  - image: tigera-operator
    imagePullPolicy: Always
    name: tigera-operator
    resources: {}
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  hostNetwork: true
  nodeName: cluster1-control-plane
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 30
  tolerations:
  - operator: Exists
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: '2027-01-01T05:00:37Z'
    status: 'True'
    type: Ready
  containerStatuses:
  - image: tigera-operator
    imageID: ''
    lastState: {}
    name: tigera-operator
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T05:00:37Z'
  phase: Running
  podIP: 127.0.0.1
  podIPs:
  - ip: 127.0.0.1
  qosClass: BestEffort
  startTime: '2027-01-01T05:00:37Z'
