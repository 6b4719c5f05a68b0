apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '1'
    meta.helm.sh/release-name: fleet-agent-cluster1
    meta.helm.sh/release-namespace: cattle-fleet-system
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/8xVXW/iOBT9L34ODHTbaclbStzZaNKAAt3RaIQi41zAW8fO2jcUtsp/XzkBGqp+7OO8xfY9536de/NMCkCWM2TEfyZMKY0MhVbWHfXyb+BoAftG6D5niBL6Qn8ROfHJSgJgj61BYW+pNVo0rOy1Rr320e4tQkFqj0i2BPkh54bZDfHJCEZXbLlcwii/ZHDFV6PR9fLyYnB9+fUqvx5dfoWbq+vBcORIFSvgPBDSXtqScffyTjC2BO5CMVBKwZkl/tAjFiRw1MY9FAz5Jj6FzMrylZvasaBhCOu9s8B96fylwA0wBOcEoSil+/bPSyw/oz0Ex1YroQQ29ErnEHTOpYEVGAN5WBmh1jO+gbySQq2jtdKna7oDXrleEv/XEQOKwylDuisNWNt2+9czeYT9MaBOY46F1SUY1hSIRIp4ZMtkBQ5I0FRAFvWi9sgTiPUGiT+sFy4ZrhUyocC0DrguCqZyh2m8tNQLj4DaNgaHjt4+JGFMQzqNJz/vaTLPUjqeJOMopmn2Y5J+p+mM1N7JPEyju89skuCezqbBmB4jvzO6cJVYCZB5CqvT95ShE+KxZ/0XQdV1hzD45gKbjSfTE+W7ijuBxn/S8fcoyaJkTtO/griDvBjYM8tgPo9pRmM6nkeTJItpMKNZ+JAG7tjB/fExLqXz9Gc2pWk0CTuo4WeohP7IQhqEcZR087u4OsPdxZTOs7YU93SeRuNZdhslYRaEYUpnsw7SH94Mbgbvgafp5JZ+CB2SeuERUbD1q5n3LVP5Uu/IOwvBgNWV4U6qz26+gFdG4H6sFcIOm1GTUj9NjdgKCWugljPJ2rlZMWnBI5yVbCmkQNGwkNzo0ok4iGPiVF8esfkJYoDlEyX3qdZ4JyQctOC7Wak9stWyKuBeVwrb0Sjc50F6X/qP1RJe8mlOrnBnRliULybuUC9chTbaYgL4pM1j681r1sess94cn1GAYN18a0t8IoWqduTt8phKBfab0VVJ/OFgMPDam0Qrl9zRSXP3YMG0Rg2V2QoOAecu7OSt3qCWbqmcNhCsVsDRjas+LDVXhnYvuSz6XOoqL43eihxM/zyRSrkFKZgU/0J+vrDoPxWTHUU1G8tV9COHLytQ24/pjtX7zRI4OKwsgunveo83n3rZCYv2//Geh6409pzk928TLo6KP7S5KHEfCtNO5GuVv/l6EHj742VYNdNc/xcAAP//XWjQaL4IAAA
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
  creationTimestamp: '2027-01-01T05:00:32Z'
  generation: 2
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:objectset.rio.cattle.io/applied: {}
          f:objectset.rio.cattle.io/id: {}
        f:labels:
          .: {}
          f:objectset.rio.cattle.io/hash: {}
      f:spec:
        f:progressDeadlineSeconds: {}
        f:replicas: {}
        f:revisionHistoryLimit: {}
        f:selector: {}
        f:strategy:
          f:type: {}
        f:template:
          f:metadata:
            f:labels:
              .: {}
              f:app: {}
          f:spec:
            f:affinity:
              .: {}
              f:nodeAffinity:
                .: {}
                f:preferredDuringSchedulingIgnoredDuringExecution: {}
            f:containers:
              k:{"name":"fleet-agent"}:
                .: {}
                f:command: {}
                f:env:
                  .: {}
                  k:{"name":"AGENT_SCOPE"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"BUNDLEDEPLOYMENT_RECONCILER_WORKERS"}:
                    .: {}
                    f:name: {}
                  k:{"name":"CATTLE_ELECTION_LEASE_DURATION"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"CATTLE_ELECTION_RENEW_DEADLINE"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"CATTLE_ELECTION_RETRY_PERIOD"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"CHECKIN_INTERVAL"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"DRIFT_RECONCILER_WORKERS"}:
                    .: {}
                    f:name: {}
                  k:{"name":"FLEET_AGENT_METRICS_BIND_ADDRESS"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"FLEET_AGENT_PROBE_BIND_ADDRESS"}:
                    .: {}
                    f:name: {}
                    f:value: {}
                  k:{"name":"NAMESPACE"}:
                    .: {}
                    f:name: {}
                    f:valueFrom:
                      .: {}
                      f:fieldRef: {}
                f:image: {}
                f:imagePullPolicy: {}
                f:name: {}
                f:resources: {}
                f:securityContext:
                  .: {}
                  f:allowPrivilegeEscalation: {}
                  f:capabilities:
                    .: {}
                    f:drop: {}
                  f:privileged: {}
                  f:readOnlyRootFilesystem: {}
                f:terminationMessagePath: {}
                f:terminationMessagePolicy: {}
                f:volumeMounts:
                  .: {}
                  k:{"mountPath":"/.kube"}:
                    .: {}
                    f:mountPath: {}
                    f:name: {}
                  k:{"mountPath":"/tmp"}:
                    .: {}
                    f:mountPath: {}
                    f:name: {}
            f:dnsPolicy: {}
            f:hostNetwork: {}
            f:nodeSelector: {}
            f:restartPolicy: {}
            f:schedulerName: {}
            f:securityContext:
              .: {}
              f:runAsGroup: {}
              f:runAsNonRoot: {}
              f:runAsUser: {}
            f:serviceAccount: {}
            f:serviceAccountName: {}
            f:terminationGracePeriodSeconds: {}
            f:tolerations: {}
            f:volumes:
              .: {}
              k:{"name":"kube"}:
                .: {}
                f:emptyDir: {}
                f:name: {}
              k:{"name":"tmp"}:
                .: {}
                f:emptyDir: {}
                f:name: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:32Z'
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:meta.helm.sh/release-name: {}
          f:meta.helm.sh/release-namespace: {}
        f:labels:
          f:app.kubernetes.io/managed-by: {}
    manager: fleetagent
    operation: Update
    time: '2027-01-01T05:00:37Z'
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:deployment.kubernetes.io/revision: {}
      f:status:
        f:availableReplicas: {}
        f:conditions:
          .: {}
          k:{"type":"Available"}:
            .: {}
            f:lastTransitionTime: {}
            f:lastUpdateTime: {}
            f:message: {}
            f:reason: {}
            f:status: {}
            f:type: {}
          k:{"type":"Progressing"}:
            .: {}
            f:lastTransitionTime: {}
            f:lastUpdateTime: {}
            f:message: {}
            f:reason: {}
            f:status: {}
            f:type: {}
        f:observedGeneration: {}
        f:readyReplicas: {}
        f:replicas: {}
        f:updatedReplicas: {}
    manager: kube-controller-manager
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:37Z'
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '1082'
  uid: b446ba15-7c99-48b0-bdee-79ca35d80baf
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: fleet-agent
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app: fleet-agent
    spec:
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - preference:
              matchExpressions:
              - key: fleet.cattle.io/agent
                operator: In
                values:
                - 'true'
            weight: 1
      containers:
      - command:
        - fleetagent
        env:
        - name: BUNDLEDEPLOYMENT_RECONCILER_WORKERS
        - name: DRIFT_RECONCILER_WORKERS
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: AGENT_SCOPE
          value: cattle-fleet-system
        - name: CHECKIN_INTERVAL
          value: 20s
        - name: CATTLE_ELECTION_LEASE_DURATION
          value: 30s
        - name: CATTLE_ELECTION_RETRY_PERIOD
          value: 10s
        - name: CATTLE_ELECTION_RENEW_DEADLINE
          value: 25s
        - name: FLEET_AGENT_METRICS_BIND_ADDRESS
          value: :18080
        - name: FLEET_AGENT_PROBE_BIND_ADDRESS
          value: :18081
        image: fleet-agent:sandbox
        imagePullPolicy: IfNotPresent
        name: fleet-agent
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          privileged: false
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /.kube
          name: kube
        - mountPath: /tmp
          name: tmp
      dnsPolicy: ClusterFirst
      hostNetwork: true
      nodeSelector:
        kubernetes.io/os: linux
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
      serviceAccount: fleet-agent
      serviceAccountName: fleet-agent
      terminationGracePeriodSeconds: 30
      tolerations:
      - effect: NoSchedule
        key: node.cloudprovider.kubernetes.io/uninitialized
        operator: Equal
        value: 'true'
      - effect: NoSchedule
        key: cattle.io/os
        operator: Equal
        value: linux
      - effect: NoSchedule
        key: node.cloudprovider.kubernetes.io/uninitialized
        operator: Equal
        value: 'true'
      - effect: NoSchedule
        key: node.cluster.x-k8s.io/uninitialized
        operator: Exists
      - effect: NoSchedule
        key: node.kubernetes.io/not-ready
        operator: Exists
      volumes:
      - emptyDir: {}
        name: kube
      - emptyDir: {}
        name: tmp
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2027-01-01T05:00:32Z'
    lastUpdateTime: '2027-01-01T05:00:32Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2027-01-01T05:00:32Z'
    lastUpdateTime: '2027-01-01T05:00:32Z'
    message: ReplicaSet "fleet-agent-69498fd4c8" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 2
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
