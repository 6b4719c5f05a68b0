apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/4RTzW7bMAx+lYJnObUTZ20E7LQWOwzIhg7bpe2BluhEiywZEp01Dfzug2y3zTp0vdmSyI/fD4/QEKNGRpBHQOc8IxvvYvr11S9SHIlnwfiZQmZLM+PPjQYJtSXirEGHG8pwQ45BvFnhfzsK2Wa/Awnn+0KcfTFOf1xjQ7FFRe9WOmzoGVNTjZ19H849t5cAvQCLFdn/Etti3IKEXOVlmauiKlYasZ7XWC1pNVeqIlLFYrnSRX2xnBep6V+TDTJkKntczZcaxsunCf6ZPc14QzUFcooiyNsjYGt+UojGO5CwL0BAZb3afU1Pr8gSDzc12kgClHccvLUUno92xiVrTnV9Q7lu8PBDuVpeVvNlVpQlZuU8x6wqlc5I5bhYXNBlvqihv+8FxJZUUm7qsD4hNsqXjQjxEJkaELAl26QCxh0N88etaUFy6KgXECj6LjzRTkxSfuSJAPIsVKhm2PHWB/M4hHK2u4zJpn1x5xJVefbJdpEp3HhLd25I8gvlwYzZARsL/b0AxrAhngDHsvX48MWv6fw7WVLsQ5q/QVbb64c2UIzjXtweYUeHJ01P0uO8m/ZBvyxESwGHVnDlKa49Xz+YyEnUUVdG7oZMahNbiweQx15Agw8/HO7RWKwsgcxfH33DwGZa1DwtQqSwJ/2ZXMIbYpILiF3TYDiMxkUTSN8Q6sNwF6avXkD3Cqp7A6fv/wQAAP//MJZ0cC8EAAA
    objectset.rio.cattle.io/id: fleet-manage-agent
    objectset.rio.cattle.io/owner-gvk: /v1, Kind=Namespace
    objectset.rio.cattle.io/owner-name: fleet-default
    objectset.rio.cattle.io/owner-namespace: ''
  creationTimestamp: '2027-01-01T04:29:41Z'
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  labels:
    objectset.rio.cattle.io/hash: 0c0440c1b19daaf2fab5e92ccbeec1359d1f7521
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
          k:{"uid":"64958b25-144a-420a-b4cd-ec0a337e803f"}: {}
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
    time: '2027-01-01T04:29:41Z'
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
    time: '2027-01-01T04:30:34Z'
  name: fleet-agent-c-z925d
  namespace: fleet-default
  ownerReferences:
  - apiVersion: v1
    blockOwnerDeletion: false
    controller: false
    kind: Namespace
    name: fleet-default
    uid: 64958b25-144a-420a-b4cd-ec0a337e803f
  resourceVersion: '1121'
  uid: 81f2b36e-861b-4d5b-9835-c48eade63f13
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
      \      app: fleet-agent\n  strategy: {}\n  template:\n    metadata:\n      labels:\n\
      \        app: fleet-agent\n    spec:\n      affinity:\n        nodeAffinity:\n\
      \          preferredDuringSchedulingIgnoredDuringExecution:\n          - preference:\n\
      \              matchExpressions:\n              - key: fleet.cattle.io/agent\n\
      \                operator: In\n                values:\n                - \"\
      true\"\n            weight: 1\n      containers:\n      - command:\n       \
      \ - fleetagent\n        env:\n        - name: BUNDLEDEPLOYMENT_RECONCILER_WORKERS\n\
      \        - name: DRIFT_RECONCILER_WORKERS\n        - name: NAMESPACE\n     \
      \     valueFrom:\n            fieldRef:\n              fieldPath: metadata.namespace\n\
      \        - name: AGENT_SCOPE\n        - name: CHECKIN_INTERVAL\n          value:\
      \ 20s\n        - name: CATTLE_ELECTION_LEASE_DURATION\n          value: 30s\n\
      \        - name: CATTLE_ELECTION_RETRY_PERIOD\n          value: 10s\n      \
      \  - name: CATTLE_ELECTION_RENEW_DEADLINE\n          value: 25s\n        image:\
      \ fleet-agent:sandbox\n        name: fleet-agent\n        resources: {}\n  \
      \      securityContext:\n          allowPrivilegeEscalation: false\n       \
      \   capabilities:\n            drop:\n            - ALL\n          privileged:\
      \ false\n          readOnlyRootFilesystem: true\n        volumeMounts:\n   \
      \     - mountPath: /.kube\n          name: kube\n        - mountPath: /tmp\n\
      \          name: tmp\n      nodeSelector:\n        kubernetes.io/os: linux\n\
      \      securityContext:\n        runAsGroup: 1000\n        runAsNonRoot: true\n\
      \        runAsUser: 1000\n      serviceAccountName: fleet-agent\n      tolerations:\n\
      \      - effect: NoSchedule\n        key: node.cloudprovider.kubernetes.io/uninitialized\n\
      \        operator: Equal\n        value: \"true\"\n      - effect: NoSchedule\n\
      \        key: cattle.io/os\n        operator: Equal\n        value: linux\n\
      \      volumes:\n      - emptyDir: {}\n        name: kube\n      - emptyDir:\
      \ {}\n        name: tmp\n\n---\napiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\n\
      metadata:\n  name: default-allow-all\n  namespace: cattle-fleet-system\nspec:\n\
      \  egress:\n  - {}\n  ingress:\n  - {}\n  podSelector: {}\n  policyTypes:\n\
      \  - Ingress\n  - Egress\n"
    name: agent.yaml
  targetCustomizationMode: FirstMatch
  targets:
  - clusterName: c-z925d
    clusterSelector:
      matchExpressions:
      - key: fleet.cattle.io/non-managed-agent
        operator: DoesNotExist
status:
  conditions:
  - lastUpdateTime: '2027-01-01T04:30:34Z'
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
  resourcesSha256Sum: 5595ced9bdf1503b74b0950347df700f16a0c7dc26cad446f5db2d8cf8f31766
  summary:
    desiredReady: 1
    ready: 1
  unavailable: 0
