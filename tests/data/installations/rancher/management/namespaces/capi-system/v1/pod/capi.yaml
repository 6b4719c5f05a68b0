apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T04:28:21Z'
  generation: 1
  labels:
    app: capi
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:app: {}
      f:spec:
        f:containers:
          k:{"name":"capi"}:
            .: {}
            f:image: {}
            f:name: {}
        f:nodeName: {}
    manager: user
    operation: Apply
    time: '2027-01-01T04:28:21Z'
  name: capi
  namespace: capi-system
  resourceVersion: '518'
  uid: 0c4c295e-e197-43fd-b777-167f53e428a0
spec:
  containers:
  - image: capi:sandbox
    imagePullPolicy: IfNotPresent
    name: capi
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
