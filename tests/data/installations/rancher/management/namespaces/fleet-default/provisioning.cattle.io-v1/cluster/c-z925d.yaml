apiVersion: provisioning.cattle.io/v1
kind: Cluster
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/4xSXW/iMBD8K6d9TrgAl0Ai3cPpVPWhv2KxJ8StY0f2JlWL8t8rAwKqqh+PtmZmZ2b3QD2ENQtTcyB2zguL8S6mp989QkmELILxC8UiFgvjfxtNDQ3BTyYa74zb58qOURByFcACyj6l+meHkO+nJ2qoZ8d79HByA5jW2a8H4/Tf/yfJb7Uc96CGVP5ar0r9I3gcWCUOZe9S3GCv1i7RtImD5ZfLvNP3kjIK7FSHcGymH3wQ6AtrQkjq+VWQGmrZRtCckeUd7LFq5UwSZWuU/yJDx7GjhmrUW6VWFZe7YgNdlBXUst6iqqryT7Wpy3VRc7Vs04wP/dw20FpAco2WRysJHQeo5Md6xfa8gn+jdHdOD94k94c5wYRlPN9IRJig7+EQjqdDTTHPbwEAAP//2r4JQlgCAAA
    objectset.rio.cattle.io/id: provisioning-cluster-create
    objectset.rio.cattle.io/owner-gvk: management.cattle.io/v3, Kind=Cluster
    objectset.rio.cattle.io/owner-name: c-z925d
    objectset.rio.cattle.io/owner-namespace: ''
    provisioning.cattle.io/management-cluster-display-name: cluster1
    rancher.io/imported-cluster-version-management: 'false'
  creationTimestamp: '2027-01-01T04:29:11Z'
  generation: 1
  labels:
    cni: calico
    objectset.rio.cattle.io/hash: 9e98cc26a5b07ed056ec198e666546795309a61f
  managedFields:
  - apiVersion: provisioning.cattle.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:objectset.rio.cattle.io/applied: {}
          f:objectset.rio.cattle.io/id: {}
          f:objectset.rio.cattle.io/owner-gvk: {}
          f:objectset.rio.cattle.io/owner-name: {}
          f:objectset.rio.cattle.io/owner-namespace: {}
          f:provisioning.cattle.io/management-cluster-display-name: {}
          f:rancher.io/imported-cluster-version-management: {}
        f:labels:
          .: {}
          f:cni: {}
          f:objectset.rio.cattle.io/hash: {}
      f:spec:
        .: {}
        f:localClusterAuthEndpoint: {}
    manager: rancher-part
    operation: Update
    time: '2027-01-01T04:29:11Z'
  - apiVersion: provisioning.cattle.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:agentDeployed: {}
        f:clientSecretName: {}
        f:clusterName: {}
        f:conditions:
          .: {}
          k:{"type":"Created"}:
            .: {}
            f:lastUpdateTime: {}
            f:status: {}
            f:type: {}
          k:{"type":"Reconciling"}:
            .: {}
            f:lastUpdateTime: {}
            f:status: {}
            f:type: {}
          k:{"type":"Stalled"}:
            .: {}
            f:lastUpdateTime: {}
            f:status: {}
            f:type: {}
        f:observedGeneration: {}
        f:ready: {}
    manager: rancher-part
    operation: Update
    subresource: status
    time: '2027-01-01T04:29:13Z'
  name: c-z925d
  namespace: fleet-default
  resourceVersion: '833'
  uid: f95ccc70-16f0-4574-ba93-b68e0341b8dd
spec:
  localClusterAuthEndpoint: {}
status:
  agentDeployed: true
  clientSecretName: c-z925d-kubeconfig
  clusterName: c-z925d
  conditions:
  - lastUpdateTime: '2027-01-01T04:29:13Z'
    status: 'False'
    type: Reconciling
  - lastUpdateTime: '2027-01-01T04:29:11Z'
    status: 'False'
    type: Stalled
  - lastUpdateTime: '2027-01-01T04:29:13Z'
    status: 'True'
    type: Created
  observedGeneration: 1
  ready: true
