apiVersion: v1
kind: Namespace
metadata:
  name: kube-system
  uid: 0382a4a4-1de2-420b-be2e-1821baa3e5d2
  labels:
    fleet-acceptance/sandbox: 'true'
    kubernetes.io/metadata.name: kube-system
  creationTimestamp: '2027-01-01T04:28:14Z'
  managedFields:
  - time: '2027-01-01T04:28:21Z'
status: {}
