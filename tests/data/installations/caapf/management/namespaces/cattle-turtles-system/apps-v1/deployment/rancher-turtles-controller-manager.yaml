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
              k:{"name":"turtles"}:
                .: {}
                f:args: {}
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
  name: rancher-turtles-controller-manager
  namespace: cattle-turtles-system
  resourceVersion: '531'
  uid: 8cde8047-2cf1-4f64-bd84-f6a53f4717d6
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: turtles
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: turtles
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
      nodeName: management
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  availableReplicas: 1
  readyReplicas: 1
  replicas: 1
