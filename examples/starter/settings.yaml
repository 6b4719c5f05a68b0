# fleet-acceptance run --settings settings.yaml
# Each option of `run --help` can stand here. Paths count from this folder.
features: [.]     # the stories in this folder
built-in: true    # and the suite's own
waivers: waivers.yaml

# label: production
# timeout: 10m
# workloads:
#   prod/edge-1:
#     kubeconfig: edge-1.yaml
