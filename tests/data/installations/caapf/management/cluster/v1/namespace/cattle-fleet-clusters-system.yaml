apiVersion: v1
kind: Namespace
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/3yOwc6DIBCE32XPP/5SLVXeZsEl0iAYdz00xndv0HtvM8nMN3PAQoITCoI9AHMughJL5mqLe5MXJmm2WBqPIomaWP7jBBZCIhLlShGWDVd1Mc4/SOgo/azPyDNY6J+67dou6NEZ7zD4se207genB2OCNv7h6IV4QTMuBBZuhrqnfdpZaGPFHxZaaoxX8mCPqgRlry/O8xsAAP//rwJNleMAAAA
    objectset.rio.cattle.io/id: fleet-bootstrap-data
  creationTimestamp: '2027-01-01T05:00:03Z'
  labels:
    kubernetes.io/metadata.name: cattle-fleet-clusters-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  name: cattle-fleet-clusters-system
  resourceVersion: '761'
  uid: b805d500-2fa6-4b32-96d7-e8210b81330d
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
