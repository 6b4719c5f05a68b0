# A service account with all that a read-only run needs on the management cluster.
# `fleet-acceptance roles` prints the same rules in parts, for any user.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: fleet-acceptance
  namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: fleet-acceptance
rules:
  - apiGroups: [cluster.x-k8s.io]
    resources: [clusters, clusterclasses]
    verbs: [list, watch]
  - apiGroups: [addons.cluster.x-k8s.io]
    resources: [fleetaddonconfigs, clusterresourcesetbindings]
    verbs: [list, watch]
  - apiGroups: [fleet.cattle.io]
    resources:
      - clusters
      - clustergroups
      - clusterregistrations
      - bundlenamespacemappings
      - bundles
      - bundledeployments
      - helmops
      - helmapps
    verbs: [list, watch]
  - apiGroups: [management.cattle.io]
    resources: [clusters]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [fleet-controller]
    verbs: [list, watch]
  # Optional: without these, stopped controllers and refused GitRepos go unjudged.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [list, watch]
  - apiGroups: [fleet.cattle.io]
    resources: [gitrepos]
    verbs: [list, watch]
  # Optional: without these, a dead webhook server and a Machine with no Node go unnoticed.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [services]
    verbs: [list, watch]
  - apiGroups: [cluster.x-k8s.io]
    resources: [machines]
    verbs: [list, watch]
  # Optional: these explain failures, and show a crashing controller while it is up.
  - apiGroups: [""]
    resources: [events, pods, pods/log]
    verbs: [get, list]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [list]
  - apiGroups: [turtles-capi.cattle.io]
    resources: [capiproviders]
    verbs: [list]
  # For @workload scenarios. The kubeconfigs in these Secrets are not read-only, so narrow this
  # with resourceNames (CLUSTER-kubeconfig), or drop it and set `workloads` in the settings.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: fleet-acceptance
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: fleet-acceptance
subjects:
  - kind: ServiceAccount
    name: fleet-acceptance
    namespace: default
