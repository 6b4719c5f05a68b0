apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  name: calico-cni
  namespace: classes
  uid: c184126a-ff3f-4aff-afb3-d4449461984d
  labels:
    fleet.cattle.io/fleet-helm-name: calico-cni
  finalizers:
  - fleet.cattle.io/bundle-finalizer
  generation: 1
  creationTimestamp: '2027-01-01T05:00:29Z'
  managedFields:
  - time: '2027-01-01T05:00:29Z'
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
  observedGeneration: 1
  conditions:
  - type: Ready
    status: 'True'
    lastUpdateTime: '2027-01-01T05:00:38Z'
