apiVersion: fleet.cattle.io/v1alpha1
kind: HelmOp
metadata:
  name: calico-cni
  namespace: classes
  uid: e0ce2621-ae27-407c-aabf-cfb197cd8d14
  finalizers:
  - fleet.cattle.io/helmop-finalizer
  generation: 1
  creationTimestamp: '2027-01-01T05:00:03Z'
  managedFields:
  - time: '2027-01-01T05:00:28Z'
spec:
  targetCustomizationMode: FirstMatch
  defaultNamespace: tigera-operator
  targets:
  - clusterSelector:
      matchLabels:
        cni: calico
  helm:
    chart: tigera-operator
    repo: hidden-082b864159af/
    version: 0.0.1
    templateValues:
      fleet-acceptance/fingerprint: hidden-618b03339f32
status:
  conditions:
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:38Z'
  - type: Accepted
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:29Z'
