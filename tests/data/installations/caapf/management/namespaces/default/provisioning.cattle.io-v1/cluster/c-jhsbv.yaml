apiVersion: provisioning.cattle.io/v1
kind: Cluster
metadata:
  annotations:
    objectset.rio.cattle.io/applied: H4sIAAAAAAAA/4ySzWrrMBCFX+UyazvXcTBOBHdxKaWLPsVYGsVK5ZGRxi4l+N2LkpCklP4sJc6cOedjjjCQoEFBUEdA5iAoLnDKz9AdSEsiWUUXVhpFPK1c+OsMKBhjmF1ygR3vS+2nJBRLHQmFoPhyNLwyxXI/v4CCARn3NBDLnWDeFH+eHZt/D2fLH70YBwIFujz0qZt/JU8j6jwDxYcWd9pbtGs149Lo8e267/y9hgIisu4pnsgMY4hC5jo1U8zu5c0QFFj0iWApwGNH/oRas8um6J0O33ToMfWggKrKNrVp6l1nq9q2xti6rVu73mCz3TTbrsO6NdUu7/jE556AIYuTl6xLI+mcxAeN/gL//yT9I5sxuJz7uGSZoEyX60gUZzJPxBRPRwOqWpb3AAAA///qVohoUgIAAA
    objectset.rio.cattle.io/id: provisioning-cluster-create
    objectset.rio.cattle.io/owner-gvk: management.cattle.io/v3, Kind=Cluster
    objectset.rio.cattle.io/owner-name: c-jhsbv
    objectset.rio.cattle.io/owner-namespace: ''
    provisioning.cattle.io/management-cluster-display-name: cluster1
    rancher.io/imported-cluster-version-management: 'false'
  creationTimestamp: '2027-01-01T05:00:46Z'
  generation: 1
  labels:
    cni: calico
    objectset.rio.cattle.io/hash: e00f52d529bf02f7ddf2727f13a58358bba27d09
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
    time: '2027-01-01T05:00:46Z'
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
    time: '2027-01-01T05:00:49Z'
  name: c-jhsbv
  namespace: default
  resourceVersion: '1136'
  uid: 647f0d62-f733-44d1-8aef-c17d95283e58
spec:
  localClusterAuthEndpoint: {}
status:
  agentDeployed: true
  clientSecretName: c-jhsbv-kubeconfig
  clusterName: c-jhsbv
  conditions:
  - lastUpdateTime: '2027-01-01T05:00:49Z'
    status: 'False'
    type: Reconciling
  - lastUpdateTime: '2027-01-01T05:00:46Z'
    status: 'False'
    type: Stalled
  - lastUpdateTime: '2027-01-01T05:00:49Z'
    status: 'True'
    type: Created
  observedGeneration: 1
  ready: true
