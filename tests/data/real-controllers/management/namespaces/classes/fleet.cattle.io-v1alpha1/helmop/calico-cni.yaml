apiVersion: fleet.cattle.io/v1alpha1
kind: HelmOp
metadata:
  name: calico-cni
  namespace: classes
  uid: 640ae1ed-b56a-4813-b0bf-d5be6eff862a
  finalizers:
  - fleet.cattle.io/helmop-finalizer
  generation: 1
  creationTimestamp: '2026-12-31T22:39:27Z'
spec:
  targetCustomizationMode: FirstMatch
  defaultNamespace: tigera-operator
  targets:
  - clusterSelector:
      matchLabels:
        cni: calico
  helm:
    chart: tigera-operator
    templateValues: {}
status:
  conditions:
  - type: Ready
    status: 'True'
  - type: Accepted
    status: 'True'
