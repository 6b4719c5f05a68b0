"""Typed views of CAPI, Fleet and Rancher objects. API versions and identity end here."""

from fleet_acceptance.model import (
    addon_config,
    calico,
    capi,
    controllers,
    core,
    fleet,
    rancher,
    webhooks,
)

# The first kind tells a management cluster's archive from a workload cluster's.
MANAGEMENT_KINDS = (
    capi.CapiCluster,
    capi.ClusterClass,
    capi.ResourceSetBinding,
    capi.Machine,
    addon_config.AddonConfig,
    fleet.FleetCluster,
    fleet.ClusterGroup,
    fleet.NamespaceMapping,
    fleet.Bundle,
    fleet.BundleDeployment,
    fleet.HelmOp,
    fleet.HelmApp,
    fleet.GitRepo,
    fleet.RegistrationRequest,
    fleet.ControllerConfig,
    rancher.RancherCluster,
    core.Namespace,
    core.Deployment,
    controllers.ControllerLease,
    webhooks.ValidatingWebhooks,
    webhooks.MutatingWebhooks,
    webhooks.Service,
)
WORKLOAD_KINDS = (
    core.Node,
    core.Pod,
    core.Deployment,
    core.StatefulSet,
    core.DaemonSet,
    fleet.AgentConfig,
    fleet.AgentLease,
    calico.CalicoInstallation,
    calico.TigeraStatus,
    calico.IpPool,
    webhooks.ValidatingWebhooks,
    webhooks.MutatingWebhooks,
    webhooks.Service,
)
