apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  name: calico-cni
  namespace: classes
  uid: a4f6e277-5d22-4812-8060-aa65d43f1366
  labels:
    fleet.cattle.io/fleet-helm-name: calico-cni
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  creationTimestamp: '2026-12-31T22:39:30Z'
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
  observedGeneration: 1
  conditions:
  - type: Ready
    status: 'True'
