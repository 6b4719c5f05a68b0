apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  name: calico-cni
  namespace: classes
  uid: fce0ecc4-4af2-4233-baf6-d33460bc4e0d
  labels:
    fleet.cattle.io/fleet-helm-name: calico-cni
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  creationTimestamp: '2026-12-31T22:17:46Z'
spec:
  defaultNamespace: tigera-operator
  targets:
  - clusterSelector:
      matchLabels:
        cni: calico
  helm:
    chart: tigera-operator
status:
  observedGeneration: 1
  conditions:
  - type: Ready
    status: 'True'
