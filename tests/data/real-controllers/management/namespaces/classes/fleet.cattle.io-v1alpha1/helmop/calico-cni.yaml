apiVersion: fleet.cattle.io/v1alpha1
kind: HelmOp
metadata:
  name: calico-cni
  namespace: classes
  uid: c06303dc-2456-4ca1-a766-dfa0f35acf4c
  finalizers:
  - fleet.cattle.io/helmop-finalizer
  generation: 1
  creationTimestamp: '2026-12-31T22:17:42Z'
spec:
  defaultNamespace: tigera-operator
  targets:
  - clusterSelector:
      matchLabels:
        cni: calico
  helm:
    chart: tigera-operator
status:
  conditions:
  - type: Ready
    status: 'True'
  - type: Accepted
    status: 'True'
