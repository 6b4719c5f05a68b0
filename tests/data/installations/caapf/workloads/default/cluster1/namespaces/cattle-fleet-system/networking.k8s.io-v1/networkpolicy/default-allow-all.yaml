apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    meta.helm.sh/release-name: fleet-agent-cluster1
    meta.helm.sh/release-namespace: cattle-fleet-system
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/3yOsU7EMBBE/2XrJBwouWD3FNTQoSvW9uTOyLGjeBGKIv87skJDwTWWZ9/TaHaaIexYmPROHGMSFp9irjGZT1jJkG71qbMsEtD59OAdaZoCIC1fEaU1KUmWlZf2kNoD5i0LZioNBTYIdztvnG+kSUENbIyBcj1jsJNSo+mfTmN/Htyo+jOeh/H0qGpp5BmkyWHiryAth5C+60sHygvbyv+ZlBfYOgjXFTmT/tjLpSEf/8QluTcEWEkr6b3UQ/B2e98WVIdef/WGXo7PpZSfAAAA//+IuhYnUwEAAA
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
  creationTimestamp: '2027-01-01T05:00:32Z'
  generation: 1
  labels:
    app.kubernetes.io/managed-by: Helm
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
  managedFields:
  - apiVersion: networking.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:objectset.rio.cattle.io/applied: {}
          f:objectset.rio.cattle.io/id: {}
        f:labels:
          .: {}
          f:objectset.rio.cattle.io/hash: {}
      f:spec:
        f:egress: {}
        f:ingress: {}
        f:policyTypes: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T05:00:32Z'
  - apiVersion: networking.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:meta.helm.sh/release-name: {}
          f:meta.helm.sh/release-namespace: {}
        f:labels:
          f:app.kubernetes.io/managed-by: {}
    manager: fleetagent
    operation: Update
    time: '2027-01-01T05:00:37Z'
  name: default-allow-all
  namespace: cattle-fleet-system
  resourceVersion: '1074'
  uid: 701c088f-27ec-4177-9ffb-c8d1dab38459
spec:
  egress:
  - {}
  ingress:
  - {}
  podSelector: {}
  policyTypes:
  - Ingress
  - Egress
