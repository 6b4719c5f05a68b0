apiVersion: v1
kind: Namespace
metadata:
  annotations:
    field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace: 'true'
  creationTimestamp: '2027-01-01T05:00:00Z'
  labels:
    kubernetes.io/metadata.name: default
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:field.cattle.io/allow-fleetworkspace-creation-for-existing-namespace: {}
    manager: namespace-addon-provider-fleet
    operation: Apply
    time: '2027-01-01T05:00:28Z'
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: kube-apiserver
    operation: Update
    time: '2027-01-01T05:00:00Z'
  name: default
  resourceVersion: '785'
  uid: e9de1455-9977-4702-a2e0-170228cc1195
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
