apiVersion: operator.tigera.io/v1
kind: Installation
metadata:
  annotations:
    meta.helm.sh/release-name: calico-cni
    meta.helm.sh/release-namespace: tigera-operator
    objectset.rio.cattle.io/id: default-calico-cni-cattle-fleet-system
  creationTimestamp: '2027-01-01T05:00:37Z'
  generation: 1
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: eab85f6f541b9b3dfee906d85f89c541f3e0ecfd
  managedFields:
  - apiVersion: operator.tigera.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:meta.helm.sh/release-name: {}
          f:meta.helm.sh/release-namespace: {}
          f:objectset.rio.cattle.io/id: {}
        f:labels:
          f:app.kubernetes.io/managed-by: {}
          f:objectset.rio.cattle.io/hash: {}
      f:spec:
        .: {}
        f:calicoNetwork:
          .: {}
          f:ipPools: {}
    manager: fleetagent
    operation: Apply
    time: '2027-01-01T05:00:37Z'
  name: default
  resourceVersion: '1021'
  uid: b467079c-16d5-41d7-b226-720e709c984e
spec:
  calicoNetwork:
    ipPools:
    - cidr: 10.42.0.0/16
