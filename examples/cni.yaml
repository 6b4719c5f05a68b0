# The outline of a CNI bundle, which is all that the sandbox's nodes need.
# For a real run, use your CNI's own Bundle or HelmOp.
apiVersion: fleet.cattle.io/v1alpha1
kind: Bundle
metadata:
  name: kindnet-cni
  namespace: ${TOPOLOGY_NAMESPACE}
spec:
  targets:
    - clusterGroup: example.${TOPOLOGY_NAMESPACE}
  resources:
    - name: kindnet.yaml
      content: |
        apiVersion: apps/v1
        kind: DaemonSet
        metadata:
          name: kindnet
          namespace: kube-system
        spec:
          selector:
            matchLabels: {app: kindnet}
          template:
            metadata:
              labels: {app: kindnet}
            spec:
              hostNetwork: true
              tolerations:
                - operator: Exists
              containers:
                - name: kindnet
                  image: kindnet
