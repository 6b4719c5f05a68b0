apiVersion: v1
data:
  config: '{"labels":{"cni":"calico"},"clientID":"b7d8ldz4dvnzpwr2l6pf8t8s7h5mcvh5j8kz4nvbb6pbp9rql7rndk","agentTLSMode":"strict"}'
kind: ConfigMap
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/3yOMW7DMAxF78I5dhM7tWXNXXoHLRRFJSpkybCIFo3huxeq0aFLRvKT7/0NHAqC3oBy8uEGGjYDES3HYkBvBigFA9oAYQyUDewnAxQDJ3l/+w3s6FR0j6v7TI/la+3isHglqoywn2BmwT8DppQFJeRU6pjtB5MUlnYNuSUUidyG/BIcaPCRWRq8cZLG5ixFVlwq8Kj27P+O5V4J/TS5s+0vZ2+97RRPwzD2l847GrHvp9crd1aRqtCEM/+XwrEsC1JNDnpzHJTvIjzDvv8EAAD//wnNOHk9AQAA
    objectset.rio.cattle.io/id: fleet-agent-bootstrap
  creationTimestamp: '2027-01-01T04:29:38Z'
  labels:
    objectset.rio.cattle.io/hash: f399d0b310fbfb28e9667312fdc7a33954e2b8c8
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:config: {}
      f:metadata:
        f:annotations:
          .: {}
          f:objectset.rio.cattle.io/applied: {}
          f:objectset.rio.cattle.io/id: {}
        f:labels:
          .: {}
          f:objectset.rio.cattle.io/hash: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T04:29:38Z'
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '1023'
  uid: c87d95a5-6dd7-43a0-874f-b95da116749e
