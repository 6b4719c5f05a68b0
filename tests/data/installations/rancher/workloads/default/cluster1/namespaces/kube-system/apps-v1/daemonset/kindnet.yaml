apiVersion: apps/v1
kind: DaemonSet
metadata:
  annotations:
    deprecated.daemonset.template.generation: '1'
  creationTimestamp: '2027-01-01T04:28:22Z'
  generation: 1
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:selector: {}
        f:template:
          f:metadata:
            f:labels:
              f:k8s-app: {}
          f:spec:
            f:containers:
              k:{"name":"kindnet"}:
                .: {}
                f:image: {}
                f:name: {}
            f:hostNetwork: {}
            f:tolerations: {}
    manager: capi
    operation: Apply
    time: '2027-01-01T04:28:22Z'
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:currentNumberScheduled: {}
        f:desiredNumberScheduled: {}
        f:numberAvailable: {}
        f:numberReady: {}
        f:observedGeneration: {}
        f:updatedNumberScheduled: {}
    manager: kube-controller-manager
    operation: Update
    subresource: status
    time: '2027-01-01T04:28:23Z'
  name: kindnet
  namespace: kube-system
  resourceVersion: '584'
  uid: bab79475-1198-421c-94dc-61d9a4f6318f
spec:
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      k8s-app: kindnet
  template:
    metadata:
      labels:
        k8s-app: kindnet
    spec:
      containers:
      - image: kindnet
        imagePullPolicy: Always
        name: kindnet
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      hostNetwork: true
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      tolerations:
      - operator: Exists
  updateStrategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
    type: RollingUpdate
status:
  currentNumberScheduled: 2
  desiredNumberScheduled: 2
  numberAvailable: 2
  numberMisscheduled: 0
  numberReady: 2
  observedGeneration: 1
  updatedNumberScheduled: 2
