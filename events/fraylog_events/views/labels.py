"""A few words for a command, for undo buttons, the timeline and previews. They may name secrets: GM only."""

from msgspec import UNSET

from ..model import commands as c
from ..model.state import Fight
from ..model.values import named_in

_LABELS: dict[type[c.StoredCommand], str] = {
    c.Create: "open the encounter",
    c.AddCombatant: "add {command.name}",
    c.UpdateCombatant: "edit {who}",
    c.Duplicate: "duplicate {who}",
    c.RemoveCombatant: "remove {who}",
    c.Move: "move {who}",
    c.Face: "turn {who}",
    c.Start: "start the fight",
    c.End: "end the fight",
    c.Declare: "declare {feat} for {who}",
    c.Withdraw: "withdraw the feat of {who}",
    c.DeclareDefaults: "declare default feats",
    c.RequestFeat: "ask for {feat} for {who}",
    c.AnswerRequest: "rule on the request of {who}",
    c.RollInitiative: "roll initiative",
    c.Choose: "choose for {who}",
    c.Perform: "call for {feat} by {who}",
    c.Harm: "harm {who} by {command.amount}",
    c.Heal: "heal {who} by {command.amount}",
    c.SetWounds: "edit the wounds of {who}",
    c.SetInitiative: "set the initiative of {who} to {command.value}",
    c.Modify: "give {who} {command.value:+} to {command.check}",
    c.SetStatus: "change the status of {who}",
    c.AddCondition: "mark {who} {command.condition.name}",
    c.RemoveCondition: "clear {command.name} from {who}",
    c.SetOptions: "change the options",
    c.SetBoard: "change the board",
    c.Draw: "draw on the board",
    c.Erase: "erase a drawing",
}


def label_of(command: c.StoredCommand, before: Fight) -> str:
    """Such as "move Bert". `before` is the state that the command was made in."""

    def name(id: str) -> str:
        return before.combatants[id].name if id in before.combatants else "someone"

    if isinstance(command, c.Batch):
        first, *rest = command.commands
        # A new map comes with its fog, and brings stray tokens onto it.
        more = rest and not isinstance(first, c.SetBoard)
        return label_of(first, before) + (f" and {len(rest)} more" if more else "")
    if isinstance(command, c.Resolve):
        step = " and ".join(map(name, before.next_step()[:3]))
        return f"resolve round {before.round}" if command.all else f"resolve the step of {step}"
    if isinstance(command, c.PaintFog):
        return "cover with fog" if command.cover else "lift the fog"
    if isinstance(command, c.SetBoard) and command.map:
        return "set the map"
    if isinstance(command, c.UpdateCombatant) and command.hidden is not UNSET and command.sheet is UNSET:
        return f"{'hide' if command.hidden else 'reveal'} {name(command.combatant)}"
    feat = getattr(command, "feat", {})
    aim = f" on {', '.join(map(name, named_in(feat)[:3]))}" if named_in(feat) else ""
    return _LABELS.get(type(command), "act").format(
        command=command,
        who=name(getattr(command, "combatant", "")),
        feat=str(feat.get("type", "")).replace("_", " ") + aim,
    )
