apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: ${CLUSTER_NAME}
  namespace: ${NAMESPACE}
  labels:
    cni: kindnet
spec:
  clusterNetwork:
    pods:
      cidrBlocks:
        - ${EXAMPLE_POD_CIDR:=10.77.0.0/16}
  topology:
    classRef:
      name: example
      namespace: ${TOPOLOGY_NAMESPACE}
    version: ${EXAMPLE_KUBERNETES_VERSION:=v1.34.3}
