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
              k:{"name":"fleet"}:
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
  name: fleet-controller
  namespace: cattle-fleet-system
  resourceVersion: '529'
  uid: 87669b32-5e8e-4f08-9f54-743655801474
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: fleet
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: fleet
    spec:
      containers:
      - image: fleet:sandbox
        imagePullPolicy: IfNotPresent
        name: fleet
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
