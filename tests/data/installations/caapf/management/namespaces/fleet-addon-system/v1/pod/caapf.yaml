apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  generation: 1
  labels:
    app: caapf
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:app: {}
      f:spec:
        f:containers:
          k:{"name":"caapf"}:
            .: {}
            f:image: {}
            f:name: {}
        f:nodeName: {}
    manager: user
    operation: Apply
    time: '2027-01-01T05:00:03Z'
  name: caapf
  namespace: fleet-addon-system
  resourceVersion: '522'
  uid: f73896f0-87c3-4528-bdfc-88cab132ca12
spec:
  containers:
  - image: caapf:sandbox
    imagePullPolicy: IfNotPresent
    name: caapf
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
