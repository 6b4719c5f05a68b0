apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/4RTTW/bPAz+KwXPdmo7dpMIeE9vix0GZEOH7dL2wEhMokWWDInOmgX+74NspzU6dL1JovjxfPAMNTEqZARxBrTWMbJ2NsSr2/wkyYF45rWbSWQ2NNPuWisQsDVEnNZocUcp7sgyJO9muF+WfLo7HkDA9TFPrj5rq/5bY02hQUkfZlqsCQQo2mJrPm5kXwoLgC4Bgxsy/4S0x7AHAbisFtnNUubLMlNyu5KFquZUVfOivClXJRbzeVmUiLHoONPAQ09AKk0bmHwOQ/QywmTsON49bcmTlRRAPJwBG/2DfNDOgoBjzN0YJw9f4tdbMsR9ZIsmUALSWfbOGPIvTwdtox5TMv+iq+0lo5WivKyqdLVaLNJykRUpFpSl+SIriqWUeb6qoHvqEggNyUjXWGE9ATNwlg6wwykw1ZDAnkwdExgP1E8e9roBwb6lLgFPwbX+AjhiiHYRE+jiym9QzrDlvfP6d+/B2WEZojbH/NFGkOLq/4Hfe2fo0fbGfQXbKzA7YW2ge0qA0e+Ix4ZD2nr4OBFpPH4jQ5KdjwBqZLm/e248hTDswcMZDnS6KD3xjHV29L96XYCGPPal4NZRWDu+e9aBI6sDsYzc9k5UOjQGTyDOXQI1Pn+3eERtcGMIRPb26St61uNiZtH+gfyR1CeysV/vkCyB0NY1+tOgXNCe1D2hOvUxP566BNo3rdp3+nTdnwAAAP//q5uMPx8EAAA
    objectset.rio.cattle.io/id: fleet-manage-agent
    objectset.rio.cattle.io/owner-gvk: /v1, Kind=Namespace
    objectset.rio.cattle.io/owner-name: default
    objectset.rio.cattle.io/owner-namespace: ''
  creationTimestamp: '2027-01-01T05:00:31Z'
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  labels:
    objectset.rio.cattle.io/hash: a857068c1840dcf9c2d53e553246494a233424aa
  managedFields:
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:objectset.rio.cattle.io/applied: {}
          f:objectset.rio.cattle.io/id: {}
          f:objectset.rio.cattle.io/owner-gvk: {}
          f:objectset.rio.cattle.io/owner-name: {}
          f:objectset.rio.cattle.io/owner-namespace: {}
        f:finalizers:
          .: {}
          v:"fleet.cattle.io/bundle-finalizer": {}
        f:labels:
          .: {}
          f:objectset.rio.cattle.io/hash: {}
        f:ownerReferences:
          .: {}
          k:{"uid":"e9de1455-9977-4702-a2e0-170228cc1195"}: {}
      f:spec:
        .: {}
        f:defaultNamespace: {}
        f:helm:
          .: {}
          f:takeOwnership: {}
        f:resources: {}
        f:targetCustomizationMode: {}
        f:targets: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:31Z'
  - apiVersion: fleet.cattle.io/v1alpha1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:conditions: {}
        f:display:
          .: {}
          f:readyClusters: {}
        f:maxUnavailable: {}
        f:observedGeneration: {}
        f:partitions: {}
        f:resourcesSha256Sum: {}
        f:summary:
          .: {}
          f:desiredReady: {}
          f:ready: {}
        f:unavailable: {}
    manager: fleetcontroller
    operation: Update
    subresource: status
    time: '2027-01-01T05:00:37Z'
  name: fleet-agent-cluster1
  namespace: default
  ownerReferences:
  - apiVersion: v1
    blockOwnerDeletion: false
    controller: false
    kind: Namespace
    name: default
    uid: e9de1455-9977-4702-a2e0-170228cc1195
  resourceVersion: '1086'
  uid: a26a8eae-947a-49c4-bbb0-3a6a229fd452
spec:
  defaultNamespace: cattle-fleet-system
  helm:
    takeOwnership: true
  resources:
  - content: "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n\
      \  name: cattle-fleet-system-fleet-agent-role\nrules:\n- apiGroups:\n  - '*'\n\
      \  resources:\n  - '*'\n  verbs:\n  - '*'\n- nonResourceURLs:\n  - '*'\n  verbs:\n\
      \  - '*'\n\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\n\
      metadata:\n  name: cattle-fleet-system-fleet-agent-role-binding\nroleRef:\n\
      \  apiGroup: rbac.authorization.k8s.io\n  kind: ClusterRole\n  name: cattle-fleet-system-fleet-agent-role\n\
      subjects:\n- kind: ServiceAccount\n  name: fleet-agent\n  namespace: cattle-fleet-system\n\
      \n---\napiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: fleet-agent\n\
      \  namespace: cattle-fleet-system\n\n---\napiVersion: v1\nautomountServiceAccountToken:\
      \ false\nkind: ServiceAccount\nmetadata:\n  name: default\n  namespace: cattle-fleet-system\n\
      \n---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: fleet-agent\n\
      \  namespace: cattle-fleet-system\nspec:\n  replicas: 1\n  selector:\n    matchLabels:\n\
      \      app: fleet-agent\n  strategy:\n    type: Recreate\n  template:\n    metadata:\n\
      \      labels:\n        app: fleet-agent\n    spec:\n      affinity:\n     \
      \   nodeAffinity:\n          preferredDuringSchedulingIgnoredDuringExecution:\n\
      \          - preference:\n              matchExpressions:\n              - key:\
      \ fleet.cattle.io/agent\n                operator: In\n                values:\n\
      \                - \"true\"\n            weight: 1\n      containers:\n    \
      \  - command:\n        - fleetagent\n        env:\n        - name: BUNDLEDEPLOYMENT_RECONCILER_WORKERS\n\
      \        - name: DRIFT_RECONCILER_WORKERS\n        - name: NAMESPACE\n     \
      \     valueFrom:\n            fieldRef:\n              fieldPath: metadata.namespace\n\
      \        - name: AGENT_SCOPE\n          value: cattle-fleet-system\n       \
      \ - name: CHECKIN_INTERVAL\n          value: 20s\n        - name: CATTLE_ELECTION_LEASE_DURATION\n\
      \          value: 30s\n        - name: CATTLE_ELECTION_RETRY_PERIOD\n      \
      \    value: 10s\n        - name: CATTLE_ELECTION_RENEW_DEADLINE\n          value:\
      \ 25s\n        - name: FLEET_AGENT_METRICS_BIND_ADDRESS\n          value: :18080\n\
      \        - name: FLEET_AGENT_PROBE_BIND_ADDRESS\n          value: :18081\n \
      \       image: fleet-agent:sandbox\n        name: fleet-agent\n        resources:\
      \ {}\n        securityContext:\n          allowPrivilegeEscalation: false\n\
      \          capabilities:\n            drop:\n            - ALL\n          privileged:\
      \ false\n          readOnlyRootFilesystem: true\n        volumeMounts:\n   \
      \     - mountPath: /.kube\n          name: kube\n        - mountPath: /tmp\n\
      \          name: tmp\n      hostNetwork: true\n      nodeSelector:\n       \
      \ kubernetes.io/os: linux\n      securityContext:\n        runAsGroup: 1000\n\
      \        runAsNonRoot: true\n        runAsUser: 1000\n      serviceAccountName:\
      \ fleet-agent\n      tolerations:\n      - effect: NoSchedule\n        key:\
      \ node.cloudprovider.kubernetes.io/uninitialized\n        operator: Equal\n\
      \        value: \"true\"\n      - effect: NoSchedule\n        key: cattle.io/os\n\
      \        operator: Equal\n        value: linux\n      - effect: NoSchedule\n\
      \        key: node.cloudprovider.kubernetes.io/uninitialized\n        operator:\
      \ Equal\n        value: \"true\"\n      - effect: NoSchedule\n        key: node.cluster.x-k8s.io/uninitialized\n\
      \        operator: Exists\n      - effect: NoSchedule\n        key: node.kubernetes.io/not-ready\n\
      \        operator: Exists\n      volumes:\n      - emptyDir: {}\n        name:\
      \ kube\n      - emptyDir: {}\n        name: tmp\n\n---\napiVersion: networking.k8s.io/v1\n\
      kind: NetworkPolicy\nmetadata:\n  name: default-allow-all\n  namespace: cattle-fleet-system\n\
      spec:\n  egress:\n  - {}\n  ingress:\n  - {}\n  podSelector: {}\n  policyTypes:\n\
      \  - Ingress\n  - Egress\n"
    name: agent.yaml
  targetCustomizationMode: FirstMatch
  targets:
  - clusterName: cluster1
    clusterSelector:
      matchExpressions:
      - key: fleet.cattle.io/non-managed-agent
        operator: DoesNotExist
status:
  conditions:
  - lastUpdateTime: '2027-01-01T05:00:37Z'
    status: 'True'
    type: Ready
  display:
    readyClusters: 1/1
  maxUnavailable: 1
  observedGeneration: 1
  partitions:
  - count: 1
    maxUnavailable: 1
    name: All
    summary:
      desiredReady: 1
      ready: 1
  resourcesSha256Sum: 3e47f200aa6756e0b0ff2e91239600e02aa24ed8c5171ac4e1144780300581f3
  summary:
    desiredReady: 1
    ready: 1
  unavailable: 0
