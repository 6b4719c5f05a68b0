"""The behave runner behind both `fleet-acceptance run` and plain `behave`."""

from collections.abc import Mapping
from typing import Any

from allure_behave.formatter import AllureFormatter
from behave import runner
from behave.configuration import Configuration
from behave.model_type import Status

from fleet_acceptance import suite
from fleet_acceptance.bdd.proceedings import Proceedings


class Runner(runner.Runner):  # type: ignore[misc]
    def run(self) -> bool:
        """Behave's entry point. It only knows exit codes 0 and 1, so this leaves by itself."""
        raise SystemExit(self.conduct(dict(self.config.userdata), narrate=False))

    def conduct(self, options: Mapping[str, Any], *, narrate: bool) -> int:
        self.proceedings = Proceedings(options, narrate=narrate)
        return self.proceedings.conduct(super().run)

    def run_model(self, features: object = None) -> bool:
        """True if a hook or a clean-up failed. The proceedings know about everything else."""
        self.proceedings.begin(self.features, self.config)
        self.context.proceedings = self.proceedings
        self._show_rules_to_allure()
        super().run_model()
        broken = False
        for feature in self.features:
            for part in (feature, *feature.walk_scenarios(with_rules=True)):
                if part.hook_failed or part.status in (Status.hook_error, Status.cleanup_error):
                    self.proceedings.void(part, "A hook or clean-up of this scenario failed.")
                    broken = True
        return bool(broken or self.hook_failures or self.context.cleanup_errors)

    def _show_rules_to_allure(self) -> None:
        """For users who add allure-behave's own formatter, which overlooks scenarios in a Rule."""
        for formatter in self.formatters:
            if isinstance(formatter, AllureFormatter):
                for rule in (rule for feature in self.features for rule in feature.rules):
                    formatter._wrap_scenario(rule.scenarios)


def run(options: Mapping[str, Any]) -> int:
    # No behave.ini or BEHAVE_STAGE of the user's may change what is judged.
    arguments = [str(suite.ROOT / "features"), "--no-summary", "--no-capture", "--no-logcapture"]
    config = Configuration(arguments, load_config=False)
    config.format, config.steps_dir, config.environment_file = [], "steps", "environment.py"
    return Runner(config).conduct(options, narrate=True)
