apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  generation: 1
  labels:
    app: rancher
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:app: {}
      f:spec:
        f:containers:
          k:{"name":"rancher"}:
            .: {}
            f:image: {}
            f:name: {}
        f:nodeName: {}
    manager: user
    operation: Apply
    time: '2027-01-01T05:00:03Z'
  name: rancher
  namespace: cattle-system
  resourceVersion: '526'
  uid: 4c7a6eb6-71ce-4fe3-9f5e-75cbfd0f6b1e
spec:
  containers:
  - image: rancher:sandbox
    imagePullPolicy: IfNotPresent
    name: rancher
    resources: {}
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: management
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
  phase: Pending
  qosClass: BestEffort
