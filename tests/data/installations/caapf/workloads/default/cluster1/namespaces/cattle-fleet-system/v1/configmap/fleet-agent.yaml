apiVersion: v1
data:
  config: '{"labels":{"clusterclass-name.fleet.addons.cluster.x-k8s.io":"standard","clusterclass-namespace.fleet.addons.cluster.x-k8s.io":"classes","cni":"calico"},"clientID":"fmvg798lk5crffr9wl52b4lqml7fflvswbjdhgqbb2njw8x2g2nh4f","agentTLSMode":"strict"}'
kind: ConfigMap
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/3yPwU7DMAxA/8VnEgZq1yXfkouTuFsgjafaSKCq/45C4YCEOCbPen7eIKMi+A0St7lcwcMWoGKkKgH8FiDVN1FaU0UR03AhO1citZgzN7Hf2L6b14vYwgF8AFHYH2AhxR87tsaKWrhJf3J8oaRCatfCNqFqJVv4sWTw8OU3eKWmJjKr6Ip3cwyZA8qHKC19yZH6n/OGcgMPjtyIMUZyeUAa0+zcFIfn0zScxzy54UyXcTo9uS7tZ/4OgeNT7pg6+TNm/wwAAP//SIxld00BAAA
    objectset.rio.cattle.io/id: fleet-agent-bootstrap-cattle-fleet-system
  creationTimestamp: '2027-01-01T05:00:32Z'
  labels:
    objectset.rio.cattle.io/hash: 9e95abbbe9d4ae5cf997b4207465d7946e857019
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
    time: '2027-01-01T05:00:32Z'
  name: fleet-agent
  namespace: cattle-fleet-system
  resourceVersion: '974'
  uid: 95cf8433-3383-41bc-9173-33c1bb9a29bc
