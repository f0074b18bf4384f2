"""The allowlist for the order of action and for open choices."""

from ..knowledge import Knowledge
from ..model.outcomes import Question, Share
from ..model.state import Combatant
from ..pausing import open_pause
from ..turns import turn_model
from .outcomes import show_roll
from .shapes import QuestionView, TurnView


def show_order(knowledge: Knowledge) -> list[list[TurnView]]:
    pause = open_pause(knowledge.fight)
    questions = pause.questions if pause else {}
    steps = turn_model(knowledge.fight).steps(knowledge)
    return [[_show_turn(knowledge, each, questions.get(each.id)) for each in step] for step in steps]


def _show_turn(knowledge: Knowledge, combatant: Combatant, question: Question | None) -> TurnView:
    id, fight = combatant.id, knowledge.fight
    acted = id in fight.acted and not (fight.turns and fight.turns.is_open(id))
    turn: TurnView = {"combatant": id, "acted": acted, "choosing": question is not None}
    if knowledge.knows_sheet(combatant):
        if combatant.initiative:
            turn["initiative"] = combatant.initiative.value
            turn["label"] = combatant.initiative.label
        if question and knowledge.is_with(combatant):
            turn["question"] = _show_question(knowledge, id, question)
    return turn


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
