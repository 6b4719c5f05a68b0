apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
  generation: 1
  labels:
    app: turtles
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:app: {}
      f:spec:
        f:containers:
          k:{"name":"turtles"}:
            .: {}
            f:args: {}
            f:image: {}
            f:name: {}
        f:nodeName: {}
    manager: user
    operation: Apply
    time: '2027-01-01T05:00:03Z'
  name: turtles
  namespace: cattle-turtles-system
  resourceVersion: '524'
  uid: d2949558-350c-4e66-8dd1-ca1530dcb634
spec:
  containers:
  - args:
    - --feature-gates=use-caapf=true
    image: turtles:sandbox
    imagePullPolicy: IfNotPresent
    name: turtles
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
