"""What the host's list shows of an encounter, kept as a cache so that listing loads no log."""

from msgspec import Struct

from fraylog_events.model.chapters import shown_round
from fraylog_events.model.state import Phase
from fraylog_events.timeline.encounter import Encounter


class Summary(Struct, frozen=True, gc=False):
    name: str
    ruleset: str
    round: int
    phase: Phase
    combatants: int


def summary_of(encounter: Encounter) -> Summary:
    table, fight = encounter.table, encounter.fight
    return Summary(
        table.name, table.ruleset, shown_round(fight.round_on_show), fight.phase, len(fight.combatants)
    )
