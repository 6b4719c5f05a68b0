apiVersion: fleet.cattle.io/v1alpha1
kind: ClusterGroup
metadata:
  name: standard
  namespace: classes
  uid: a420c829-a6ad-4ead-bbd2-337c50ce8e27
  labels:
    clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
    clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
    example.com/tier: standard
  generation: 1
  creationTimestamp: '2026-12-31T22:17:44Z'
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    name: standard
    uid: 50a11e82-baca-4a37-a11e-0494204ca787
spec:
  selector:
    matchLabels:
      clusterclass-name.fleet.addons.cluster.x-k8s.io: standard
      clusterclass-namespace.fleet.addons.cluster.x-k8s.io: classes
status:
  clusterCount: 0
  nonReadyClusterCount: 0
  conditions:
  - type: Ready
    status: 'True'
  - type: Processed
    status: 'True'
