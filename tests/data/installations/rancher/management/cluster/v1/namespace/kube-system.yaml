apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2027-01-01T04:28:14Z'
  labels:
    fleet-acceptance/sandbox: 'true'
    kubernetes.io/metadata.name: kube-system
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:fleet-acceptance/sandbox: {}
    manager: user
    operation: Apply
    time: '2027-01-01T04:28:21Z'
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: kube-apiserver
    operation: Update
    time: '2027-01-01T04:28:14Z'
  name: kube-system
  resourceVersion: '514'
  uid: 0382a4a4-1de2-420b-be2e-1821baa3e5d2
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
