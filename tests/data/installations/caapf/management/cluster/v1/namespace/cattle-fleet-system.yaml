apiVersion: v1
kind: Namespace
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/3yNQY6EIBRE7/LXoyOjQyu3+eAn0kEwUr3oGO/eQfe9q0ql3jtoFfDMYDIHcUoZjJBTqTXbpzgUQbuH3DoGorQh/4aZDPkogsbmjIKdt+ZinD8U2Ur8el+4LGRo+Fdd3/VeTVY7y95NXa/UMFo1au2Vdn9WHswXNPEqZOhmNLe6vAtkrWvZxJE5agLjVeXn+QkAAP//upXJmdoAAAA
    objectset.rio.cattle.io/id: fleet-bootstrap-data
  creationTimestamp: '2027-01-01T05:00:03Z'
  labels:
    kubernetes.io/metadata.name: cattle-fleet-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  name: cattle-fleet-system
  resourceVersion: '762'
  uid: aaf86922-80ea-44e4-9838-2f601f56d8ef
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
