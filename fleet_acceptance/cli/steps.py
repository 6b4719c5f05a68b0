"""Lists the steps that features can use."""

import os
from typing import Any

from fleet_acceptance.bdd import catalogue, runner
from fleet_acceptance.report.progress import tell
from fleet_acceptance.run import suite


def main(options: dict[str, Any]) -> int:
    given: list[str] = options["words"]
    paths = [text for text in given if os.path.isdir(text) or text.endswith(".feature")]
    features = runner.read_features([*paths, str(suite.FEATURES)])
    tell(catalogue.text(features, [text for text in given if text not in paths]))
    return 0
