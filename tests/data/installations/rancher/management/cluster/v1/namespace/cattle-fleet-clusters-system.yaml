apiVersion: v1
kind: Namespace
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/3yOwc6DIBCE32XPP/5SLVXeZsEl0iAYdz00xndv0HtvM8nMN3PAQoITCoI9AHMughJL5mqLe5MXJmm2WBqPIomaWP7jBBZCIhLlShGWDVd1Mc4/SOgo/azPyDNY6J+67dou6NEZ7zD4se207genB2OCNv7h6IV4QTMuBBZuhrqnfdpZaGPFHxZaaoxX8mCPqgRlry/O8xsAAP//rwJNleMAAAA
    objectset.rio.cattle.io/id: fleet-bootstrap-data
  creationTimestamp: '2027-01-01T04:28:21Z'
  labels:
    kubernetes.io/metadata.name: cattle-fleet-clusters-system
    objectset.rio.cattle.io/hash: 4510303f19b6cbafc9031148b1866f16c2be7aaa
  name: cattle-fleet-clusters-system
  resourceVersion: '786'
  uid: 89104209-0804-49a5-bf54-096490e1e929
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
