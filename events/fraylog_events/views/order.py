"""The allowlist for the order of action and for open choices."""

from ..knowledge import Knowledge
from ..model.outcomes import Question, Share
from ..model.state import Rank
from ..pausing import open_pause
from .outcomes import show_roll
from .shapes import QuestionView, TurnView


def show_order(knowledge: Knowledge) -> list[list[TurnView]]:
    fight = knowledge.fight
    pause = open_pause(fight)
    questions = pause.questions if pause else {}
    steps: dict[tuple[Rank, bool], list[TurnView]] = {}
    for id, combatant in fight.combatants.items():
        if id not in fight.ranks or not knowledge.sees(combatant):
            continue
        turn: TurnView = {"combatant": id, "acted": id in fight.acted, "choosing": id in questions}
        if knowledge.knows_sheet(combatant):
            if combatant.initiative:
                turn["initiative"] = combatant.initiative.value
                turn["label"] = combatant.initiative.label
            if id in questions and knowledge.is_with(combatant):
                turn["question"] = _show_question(knowledge, id, questions[id])
        steps.setdefault((fight.ranks[id], not turn["acted"]), []).append(turn)
    return [steps[key] for key in sorted(steps)]


def _show_question(knowledge: Knowledge, chooser: str, question: Question) -> QuestionView:
    options, pause = knowledge.question(question).options, knowledge.fight.pause
    keys = [each.key for each in options]
    default: str | dict[str, int]
    if isinstance(question, Share):
        default = {key: points for key, points in question.default.items() if key in keys}
    else:
        default = question.default if question.default in keys else next(iter(keys), "")
    return {
        "prompt": question.prompt,
        "options": [{"key": each.key, "label": each.label, "combatant": each.combatant} for each in options],
        "default": default,
        "total": question.total if isinstance(question, Share) else None,
        "rolls": [show_roll(each) for each in pause.rolls if each.key.roller == chooser] if pause else [],
    }
