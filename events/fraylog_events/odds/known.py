"""A fight cut down to what one audience may know, so that nothing computed from it can tell them more."""

import msgspec
from msgspec.structs import replace

from ..model.state import Combatant, Fight
from ..model.turns import Turns
from ..model.values import Data
from ..rules.rulebook import Rulebook
from ..views import Knowledge
from ..views.combatant import show_combatant


def known_fight(rulebook: Rulebook, knowledge: Knowledge) -> Fight:
    """Those unseen are absent, and those with a secret sheet are ordinary and unhurt."""
    fight = knowledge.fight
    if knowledge.audience.gm:
        return fight
    sheet = rulebook.read_sheet({}, fight.options)
    ordinary = Combatant("", "", "", sheet, rulebook.assess_sheet(sheet, fight.options))
    seen = {
        id: _known(rulebook, knowledge, each, ordinary)
        for id, each in fight.combatants.items()
        if knowledge.sees(each)
    }
    return Fight(
        options=fight.options,
        phase=fight.phase,
        position=fight.position,
        combatants=seen,
        board=knowledge.board(),
        turn_model=fight.turn_model,
        turns=fight.turns and _known_turns(knowledge, fight.turns),
        ranks={id: rank for id, rank in fight.ranks.items() if id in seen},
        acted={id: attempted for id, attempted in fight.acted.items() if id in seen},
    )


def _known_turns(knowledge: Knowledge, turns: Turns) -> Turns:
    holder = turns.holder if knowledge.find(turns.holder) else ""
    used = {id: kinds for id, kinds in turns.used.items() if knowledge.knows(id)}
    return Turns(holder, tuple(filter(knowledge.find, turns.aside)), (), used)


def _known(rulebook: Rulebook, knowledge: Knowledge, combatant: Combatant, ordinary: Combatant) -> Combatant:
    shown = show_combatant(knowledge, combatant, [])
    public = replace(
        ordinary,
        id=combatant.id,
        side=combatant.side,
        at=combatant.at,
        size=combatant.size,
        elevation=combatant.elevation,
        playable=combatant.playable or knowledge.table.is_played(combatant.id),
        facing=combatant.facing,
        conditions=combatant.conditions,
        status=combatant.out,
        feat=_playable(rulebook, shown.get("feat")),
        last_feat=_playable(rulebook, shown.get("last_feat")),
    )
    if not knowledge.knows_sheet(combatant):
        return public
    return replace(
        public,
        sheet=combatant.sheet,
        vitals=combatant.vitals,
        wounds=combatant.wounds,
        modifiers=combatant.modifiers,
        slots=combatant.slots,
        status=combatant.status,
        initiative=combatant.initiative,
        spent=combatant.spent,
    )


def _playable(rulebook: Rulebook, shown: Data | None) -> Data | None:
    """A feat as it is shown may lack fields. An unseen target becomes one who has left; other gaps void it."""
    for feat in () if shown is None else (shown, {**shown, "target": ""}):
        try:
            rulebook.feat(feat)
        except msgspec.ValidationError:
            continue
        return feat
    return None
