apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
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
    time: '2027-01-01T05:00:03Z'
  name: capi
  namespace: capi-system
  resourceVersion: '518'
  uid: 93aad9bb-79d6-41b3-8250-dfd61600a78d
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
