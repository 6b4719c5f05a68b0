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
              k:{"name":"caapf"}:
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
  name: caapf-controller-manager
  namespace: fleet-addon-system
  resourceVersion: '530'
  uid: 1aa9e220-8b49-4e8f-82e1-a9bd8bd2c14a
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: caapf
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app: caapf
    spec:
      containers:
      - image: caapf:sandbox
        imagePullPolicy: IfNotPresent
        name: caapf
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
