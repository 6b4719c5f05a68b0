apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: '2027-01-01T05:00:03Z'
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
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:availableReplicas: {}
        f:readyReplicas: {}
        f:replicas: {}
    manager: user
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:03Z'
  name: rancher
  namespace: cattle-system
  resourceVersion: '532'
  uid: d04601a7-788c-4215-9023-3050141980db
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: rancher
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: rancher
    spec:
      containers:
      - image: rancher:sandbox
        imagePullPolicy: IfNotPresent
        name: rancher
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      nodeName: management
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  readyReplicas: 1
  replicas: 1
