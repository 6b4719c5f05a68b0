apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: '2027-01-01T05:00:32Z'
  generateName: fleet-agent-69498fd4c8-
  generation: 1
  labels:
    app: fleet-agent
    pod-template-hash: 69498fd4c8
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:generateName: {}
        f:labels:
          .: {}
          f:app: {}
          f:pod-template-hash: {}
        f:ownerReferences:
          .: {}
          k:{"uid":"2d9db7e0-3fdd-44d4-9c2b-c4c5d37f6520"}: {}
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
        f:enableServiceLinks: {}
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
    manager: kube-controller-manager
    operation: Update
    time: '2027-01-01T05:00:32Z'
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:conditions:
          k:{"type":"Ready"}:
            .: {}
            f:lastProbeTime: {}
            f:lastTransitionTime: {}
            f:status: {}
            f:type: {}
        f:containerStatuses: {}
        f:phase: {}
        f:podIP: {}
        f:podIPs:
          .: {}
          k:{"ip":"127.0.0.1"}:
            .: {}
            f:ip: {}
        f:startTime: {}
    manager: nodes
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:32Z'
  name: fleet-agent-69498fd4c8-4hzhb
  namespace: cattle-fleet-system
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: fleet-agent-69498fd4c8
    uid: 2d9db7e0-3fdd-44d4-9c2b-c4c5d37f6520
  resourceVersion: '990'
  uid: 31c5c326-0e4d-42c1-ae24-ec0285ffdd55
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
  enableServiceLinks: true
  hostNetwork: true
  nodeName: cluster1-worker
  nodeSelector:
    kubernetes.io/os: linux
  preemptionPolicy: PreemptLowerPriority
  priority: 0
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
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - emptyDir: {}
    name: kube
  - emptyDir: {}
    name: tmp
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: '2027-01-01T05:00:32Z'
    status: 'True'
    type: Ready
  containerStatuses:
  - image: fleet-agent:sandbox
    imageID: ''
    lastState: {}
    name: fleet-agent
    ready: true
    restartCount: 0
    state:
      running:
        startedAt: '2027-01-01T05:00:32Z'
  phase: Running
  podIP: 127.0.0.1
  podIPs:
  - ip: 127.0.0.1
  qosClass: BestEffort
  startTime: '2027-01-01T05:00:32Z'
