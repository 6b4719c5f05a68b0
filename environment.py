"""Behave's hooks. They start a run, judge each scenario for all its clusters, and report."""

from fleet_acceptance.bdd.hooks import (
    after_scenario,
    after_step,
    before_all,
    before_scenario,
    before_step,
)

__all__ = ["after_scenario", "after_step", "before_all", "before_scenario", "before_step"]
