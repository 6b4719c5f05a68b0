"""Admission webhooks. One that fails closed stops every write that it guards while it is down."""

from collections.abc import Iterator
from dataclasses import dataclass

from fleet_acceptance.kube.resource import Json, Resource
from fleet_acceptance.model import selectors
from fleet_acceptance.model.core import PodController
from fleet_acceptance.model.shapes import METADATA, fields


@dataclass(frozen=True)
class Webhook:
    configuration: Resource
    # The key of the Service that the API server calls.
    service: str
    rules: list[Json]
    namespace_selector: Json
    # It is called only for objects with certain labels, or under conditions of its own.
    is_narrow: bool

    def guards(self, group: str, plural: str) -> bool:
        """Returns whether it is called when an object of that kind is created or updated."""
        return any(
            {"*", "CREATE", "UPDATE"} & {*rule.get("operations", ())}
            and {"*", group} & {*rule.get("apiGroups", ())}
            and {"*", "*/*", plural} & {*rule.get("resources", ())}
            for rule in self.rules
        )


class WebhookConfiguration(Resource):
    group = "admissionregistration.k8s.io"
    optional = rarely_changes = True
    keep = {
        "metadata": METADATA,
        "webhooks": fields("failurePolicy namespaceSelector objectSelector")
        | {
            "clientConfig": {"service": fields("namespace name")},
            "rules": fields("apiGroups resources operations"),
            "matchConditions": fields("name"),
        },
    }

    def failing_closed(self) -> Iterator[Webhook]:
        """Leaves out those outside the cluster."""
        for hook in self.raw.get("webhooks") or []:
            service = hook.get("clientConfig", {}).get("service")
            if service and hook.get("failurePolicy") != "Ignore":
                # A selector that only makes exceptions takes an object with no labels.
                takes_all = selectors.matches(hook.get("objectSelector", {}), {})
                yield Webhook(
                    self,
                    f"{service['namespace']}/{service['name']}",
                    hook.get("rules", []),
                    hook.get("namespaceSelector", {}),
                    is_narrow=not takes_all or bool(hook.get("matchConditions")),
                )


class ValidatingWebhooks(WebhookConfiguration):
    kind, plural = "ValidatingWebhookConfiguration", "validatingwebhookconfigurations"


class MutatingWebhooks(WebhookConfiguration):
    kind, plural = "MutatingWebhookConfiguration", "mutatingwebhookconfigurations"


CONFIGURATIONS = (ValidatingWebhooks, MutatingWebhooks)


class Service(Resource):
    kind, plural = "Service", "services"
    optional = never_empty = rarely_changes = True
    keep = {"metadata": METADATA, "spec": {"selector": True, "clusterIP": str}}

    @property
    def is_headless(self) -> bool:
        return self.spec.get("clusterIP") == "None"

    def selects(self, labels: dict[str, str]) -> bool:
        return selectors.matches({"matchLabels": self.spec.get("selector")}, labels)

    def leads_to(self, server: PodController) -> bool:
        return self.selects(server.at("spec.selector.matchLabels", {}))
