"""Static scenes: a recording of real controllers, some edits, and what the verdict must say.

A scene that needs change or time belongs in fleet_sandbox/scenes instead.
"""

from table import agents, bundles, healthy, importing, network, pauses, upgrades

ROWS = {
    row.name: row
    for part in (importing, bundles, pauses, agents, network, upgrades, healthy)
    for row in part.ROWS
}
