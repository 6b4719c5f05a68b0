apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    meta.helm.sh/release-name: fleet-agent-c-z925d
    meta.helm.sh/release-namespace: cattle-fleet-system
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/3xOvW7zMAx8F862v8T+mtjeO3RutyIDJVGJClkUTBaFYejdC8FdunQheLwf3g4LKTpUhHkHTIkVNXCSCtl8kFUh7dbAnUXVSF3gf8HBDD4SaYt3StoaZhVdMUNpIKKh+Kf/gfKoCcM0uZMZzidvvOlHmi6X63DuvbNXHIbp6T/1ZrRjDU24EMzgyONn1BZj5K864aAko6388aM9uskmSkt1SyZbC9F9JRGY3/dyayCkXzCze6VIVnmFeS/1EIPd3rZMVQMvP/IGno/lVsp3AAAA//+2VfP8PwEAAA
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
  creationTimestamp: '2027-01-01T04:29:41Z'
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
        f:labels: {}
      f:spec:
        f:egress: {}
        f:ingress: {}
        f:policyTypes: {}
    manager: fleetcontroller
    operation: Update
    time: '2027-01-01T04:29:41Z'
  - apiVersion: networking.k8s.io/v1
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
    manager: fleetagent
    operation: Update
    time: '2027-01-01T04:30:33Z'
  name: default-allow-all
  namespace: cattle-fleet-system
  resourceVersion: '1109'
  uid: 2ff30a17-c3c5-4a1f-8144-b43e930c6106
spec:
  egress:
  - {}
  ingress:
  - {}
  podSelector: {}
  policyTypes:
  - Ingress
  - Egress
