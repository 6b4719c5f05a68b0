"""Chooses the clusters of a @disruptive scenario, and says why the others are left alone."""

from fleet_acceptance.errors import CannotJudge
from fleet_acceptance.judge.scenario import Trial
from fleet_acceptance.model import footprint
from fleet_acceptance.verdict import Status


def created(trial: Trial) -> None:
    trial.about(trial.session.scope.marked)
    for key in [each for each in trial.open if each not in trial.session.scope.created]:
        reason = "This run did not create the cluster. Enable this with --provision FILE."
        trial.decide(key, Status.NOT_APPLICABLE, reason)
    _spare_the_broken(trial)


def disposable(trial: Trial) -> None:
    session = trial.session
    trial.about(session.scope.marked)
    for key in trial.open.copy():
        if key not in session.scope.disposable:
            reason = (
                f"This changes the cluster. Enable it with --disposable {key} or --provision FILE."
            )
            trial.decide(key, Status.NOT_APPLICABLE, reason)
    _spare_the_broken(trial)


def _spare_the_broken(trial: Trial) -> None:
    """Disrupting a cluster that has already failed would prove nothing, and blur the evidence."""
    for key in trial.open.copy():
        if failure := trial.session.broken.get(key):
            trial.decide(key, Status.FAILED, failure.row.message)
            trial.entries[key].cause, trial.entries[key].blocked = failure.cause, True


def all_disposable(trial: Trial) -> None:
    for case in trial.cases():
        if not trial.session.scope.everything_disposable:
            reason = "This changes the FleetAddonConfig. Enable it with --disposable all."
            trial.decide(case.key, Status.NOT_APPLICABLE, reason)
        elif not case.installation.config.exists:
            trial.decide(case.key, Status.NOT_APPLICABLE, "There is no FleetAddonConfig to change.")


def expendable(trial: Trial) -> None:
    """A provisioned cluster gets a sibling to delete. Of other siblings, only one goes."""
    session = trial.session
    if session.provisioner and set(trial.open) & set(session.scope.created):
        try:
            trial.stand_in = session.provisioner.add_siblings()
        except CannotJudge as error:
            trial.abandon(f"A second cluster could not be provisioned. {error}")
        session.renew_deadline(trial.stand_in.values())
    chosen: set[str] = set()
    for key, case in zip(trial.open.copy(), trial.cases(), strict=True):
        shared = footprint.shared_with_siblings(case)
        if doomed := chosen & {each.key for each in footprint.siblings(case, case.cluster)}:
            trial.decide(key, Status.NOT_APPLICABLE, f"It stays, as the sibling of {min(doomed)}.")
        elif key not in session.scope.created and (
            others := session.changes.guard.bystanders(*shared)
        ):
            reason = f"It shares a group or mapping with {others[0]}. Make that disposable too."
            trial.decide(key, Status.NOT_APPLICABLE, reason)
        else:
            chosen.add(case.key)
