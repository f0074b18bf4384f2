"""Finds stat blocks in Markdown, or in plain text as it is copied from a web page or a PDF."""

import re
from itertools import pairwise, takewhile

from ....rules import Invalid
from ..figures import ABILITIES, TOKEN_SIZES
from .entries import bare, heading_of, opened_entry, split_entries, unjoined
from .layout import plain_lines, without_unseen
from .lore import apart_from_lore, heading_level
from .stat_block import ABILITY_OF, FIGURE_OF, LABELS, SECTIONS, TRAIT, Entry, StatBlock, tidied

_ALL_LABELS = [label for labels in LABELS.values() for label in labels]
# Within a line a label has its capitals, so that the "speed" in a remark is none.
_LABEL = re.compile(
    rf"(?:^(?ai:{'|'.join(_ALL_LABELS)})|(?<![\w(])(?:{'|'.join(_ALL_LABELS)}))(?![\w'])(?![^()\n]{{0,40}}\))",
    re.MULTILINE,
)
_ARMOUR = re.compile(r"\b(?:armou?r class|ac)[\s:|]{1,6}\d", re.IGNORECASE)
_HIT_POINTS = re.compile(r"\b(?:hit points|hp)[\s:|]{1,6}\w", re.IGNORECASE)
_KIND = re.compile(rf"(?:{'|'.join(TOKEN_SIZES)})\b", re.IGNORECASE)
_TYPE = re.compile(
    r"\b(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant"
    r"|undead|swarm)|,",
    re.IGNORECASE,
)
_TABLE_HEADER = re.compile(r'(?:^|[,;\t|]) ?"?(?:name|monster|creature)"? ?(?:[,;\t|]|$)', re.IGNORECASE)
_ALIGNMENT = re.compile(r", (?:unaligned|(?:any|lawful|neutral|chaotic|typically)\b[\w -]*)$", re.IGNORECASE)
_CHALLENGE = re.compile(r"(?:CR|Challenge) [\d/]+", re.IGNORECASE)
_FLAVOUR = re.compile(r"[> ]*[*_][^*_]+[*_]")
_BOLD_LABEL = re.compile(r"[> -]*\*\*([A-Z][A-Za-z ]{1,25}):?\*\*:? (.+)")

# A PDF may part the small capitals of "Str" from its first letter.
_ABILITY = [rf"\b(?:{name}|{short[0]} ?{short[1:]})\b" for short, name in ABILITIES.items()]
_GAP = r"[\s|:,;]{0,12}"
_SCORE = rf"(\d{{1,2}})\b(?:{_GAP}\(? ?(?:[+-] ?\d{{1,2}}|0\b) ?\)?)?"
_TABLE_WORDS = r"(?:[\s|:]|-(?!\d)|\b(?:mod|save|stat|score|ability)\b){0,200}+"
_SCORES_IN_A_ROW = re.compile(_GAP.join(_ABILITY) + _TABLE_WORDS + _GAP.join([_SCORE] * 6), re.IGNORECASE)
# The newer layout has a third figure for each ability, its save.
_SCORES_BY_NAME = re.compile(
    _TABLE_WORDS.join([rf"({'|'.join(_ABILITY)}){_GAP}{_SCORE}(?:{_GAP}([+-]? ?\d{{1,2}})\b)?"] * 6),
    re.IGNORECASE,
)
_TABLE_TITLES = re.compile(
    r"^(?:[ |]*(?:mod|save|stat|score|ability)\b)+[ |]*$", re.IGNORECASE | re.MULTILINE
)
_RUN_TOGETHER = re.compile(
    rf"([^.\"]{{1,80}}?) ((?:{'|'.join(map(str.title, TOKEN_SIZES))}) [^.\"]{{1,100}}?) (?=(?:Armou?r Class|AC) \d)"
)
_INLINE_HEADING = re.compile(
    r" ?\b((?:(?:Bonus|Legendary|Lair) )?Actions|Reactions|Traits|[A-Z ]{0,10}ACTIONS) (?=[A-Z])"
)
_SECOND_HEAD = re.compile(r"^(?:Hit Points|HP):? \d.*\nSpeed\b", re.MULTILINE)
_MAX_HEAD_LINES = 100
_MAX_HEAD_LENGTH = 6000


def pasted_blocks(text: str) -> tuple[list[StatBlock], str]:
    """The stat blocks, and whatever stands before the first. There are none if the text is a table of rows.

    Raises Invalid.
    """
    if not re.search(r"armou?r\sclass|hit\spoints|\bac\W{1,40}\d", text, re.IGNORECASE):
        return [], ""
    marked = [each for line in plain_lines(tidied(without_unseen(text))) for each in _with_breaks(line)]
    lines = [bare(each) for each in marked]
    filled = [index for index, line in enumerate(lines) if re.search(r"\w", line)]
    starts: list[tuple[int, int]] = []
    for place, index in enumerate(filled):
        if _opens_figures([lines[each] for each in filled[place : place + 8]]):
            earlier = [
                each for each in filled[max(0, place - 5) : place] if not starts or each > starts[-1][1]
            ]
            starts.append((_name_line(earlier, marked, index), index))
    if _has_table_header(text):
        return [], ""
    if not starts:
        if any(_ARMOUR.match(line) or _HIT_POINTS.match(line) for line in lines[1:]) and "," not in lines[0]:
            raise Invalid("", "A stat block needs its name, and then lines for Armor Class and Hit Points.")
        return [], ""
    ends = [start for start, _ in starts[1:]] + [len(lines)]
    blocks = [
        _block(marked[start:figures], marked[figures:end])
        for (start, figures), end in zip(starts, ends, strict=True)
    ]
    return blocks, " ".join(" ".join(lines[: starts[0][0]]).split())


def _with_breaks(line: str) -> list[str]:
    """Some programs copy a whole stat block as one line."""
    found = _RUN_TOGETHER.match(line)
    if not found:
        return [line]
    rest = re.sub(r"((?:Challenge|CR) [\d/]+ \([^()]{1,40}\)) ", r"\1\n", line[found.end() :])
    return [*found.groups(), *unjoined(_INLINE_HEADING.sub(r"\n\1\n", rest))]


def _has_table_header(text: str) -> bool:
    """A cell of a roster may hold a stat block."""
    for line in text.splitlines()[:60]:
        if _ARMOUR.search(bare(tidied(line))):
            return False
        if _TABLE_HEADER.search(line) and re.search(r"[,;\t|]", line):
            return True
    return False


def _opens_figures(lines: list[str]) -> bool:
    ahead = "\n".join([each[:300] for each in lines]).lstrip("| ")
    return bool(_ARMOUR.match(ahead) and _HIT_POINTS.search(ahead))


def _name_line(earlier: list[int], marked: list[str], figures: int) -> int:
    """The name stands above the line for size and type, or is a heading, or else is right above the figures."""
    lines = {each: bare(marked[each]) for each in earlier}
    earlier = [each for each in earlier if not _CHALLENGE.fullmatch(lines[each])]
    for name, kind in reversed(list(pairwise(earlier))):
        if _is_kind(lines[kind]) and _can_be_name(lines[name]):
            return name
    if earlier[1:] and heading_level(marked[earlier[-2]]) and _FLAVOUR.fullmatch(marked[earlier[-1]]):
        return earlier[-2]
    return earlier[-1] if earlier and _can_be_name(lines[earlier[-1]]) else figures


def _is_kind(line: str) -> bool:
    return bool(_KIND.match(line) and _TYPE.search(line)) and len(line) < 150


def _can_be_name(line: str) -> bool:
    return len(line) <= 120 and not (line.endswith(".") and len(line.split()) > 4)


def _block(title: list[str], marked: list[str]) -> StatBlock:
    name, *rest = [each for each in map(bare, title) if re.search(r"\w", each)] or [""]
    if not rest and _is_kind(name) and _ALIGNMENT.search(name):
        name, rest = "", [name]
    marked, labelled = _without_other_labels(marked)
    kind = next(filter(_is_kind, rest), "")
    kinds = (
        [kind] if kind else [labelled.pop(each) for each in ("Size", "Type", "Alignment") if each in labelled]
    )
    block = StatBlock(name.title() if name.isupper() else name, " ".join(kinds))
    end = _end_of_head(marked)
    if _SECOND_HEAD.search("\n".join(filter(None, map(bare, marked[end:])))):
        # Its actions would otherwise go to this creature.
        raise Invalid(
            "", f"The stat block after {block.name[:80]} needs a line for Armor Class, with a number."
        )
    ratings = list(filter(_CHALLENGE.fullmatch, rest))
    strays = [each for each in rest if each not in (kind, *ratings)]
    strays += _read_head("\n".join([*ratings, *map(bare, marked[:end])]), block)
    name_level = heading_level(title[0]) if title else 0
    body, block.lore = apart_from_lore(marked[end:], name_level, is_quoted=marked[0].startswith(">"))
    block.entries = [
        *[Entry(TRAIT, "", each) for each in strays],
        *[Entry(SECTIONS["description"], label, text) for label, text in labelled.items()],
        *split_entries(body, TRAIT),
    ]
    return block


def _without_other_labels(marked: list[str]) -> tuple[list[str], dict[str, str]]:
    """Takes out the lines among the figures that have a label of their author's own, such as "**Habitat** Bogs"."""
    head = takewhile(lambda line: not heading_level(line), marked[:_MAX_HEAD_LINES])
    labels = {index: found for index, line in enumerate(head) if (found := _BOLD_LABEL.fullmatch(line))}
    known = [index for index, found in labels.items() if found[1].casefold() in FIGURE_OF | ABILITY_OF]
    others = {
        found[1]: index
        for index, found in labels.items()
        if index not in known and index < max(known, default=0)
    }
    kept = [line for index, line in enumerate(marked) if index not in others.values()]
    return kept, {label: bare(labels[index][2]) for label, index in others.items()}


def _end_of_head(marked: list[str]) -> int:
    length, is_complete, last = 0, False, ""
    for index, line in enumerate(marked[:_MAX_HEAD_LINES]):
        text = bare(line).lstrip("| ")
        length += len(text)
        label = _LABEL.match(text)
        is_figure = bool(label) and not re.match(r"( [A-Z]\w+){0,3}\. ", text[label.end() if label else 0 :])
        is_score = re.match("|".join(_ABILITY), text, re.IGNORECASE) and not re.search(r"\w{4}\. ", text)
        is_value = _LABEL.fullmatch(last.rstrip(": ")) or not re.match(r"[^\W\d]", text)
        opens_entry = (opened_entry(line, True) or ("", ""))[1] and (is_complete or ". " in text)
        if heading_of(line) or (index and length > _MAX_HEAD_LENGTH):
            return index
        if not (is_figure or is_score or is_value) and (opens_entry or is_complete):
            return index
        is_complete = is_complete or bool(label and FIGURE_OF[label[0].casefold()] == "challenge")
        last = text or last
    return min(len(marked), _MAX_HEAD_LINES)


def _read_head(head: str, block: StatBlock) -> list[str]:
    """Fills in the block's figures, and returns the text that belongs to none."""
    head, saves = _TABLE_TITLES.sub("", head), ""
    if scores := _SCORES_IN_A_ROW.search(head):
        block.figures |= zip(ABILITIES, scores.groups(), strict=True)
    elif scores := _SCORES_BY_NAME.search(head):
        # Three tables side by side are copied down their columns, and not across them.
        named = [each.replace(" ", "")[:3].lower() for each in scores.groups()[::3]]
        block.figures |= {
            name: score for name, score in zip(named, scores.groups()[1::3], strict=True) if name in ABILITIES
        }
        pairs = zip(named, scores.groups()[2::3], strict=True)
        saves = ", ".join([f"{ability} {save}" for ability, save in pairs if save])
    strays = []
    for part in (head[: scores.start()], head[scores.end() :]) if scores else (head,):
        labels = _LABEL.findall(part)
        before, *values = [_value(each) for each in _LABEL.split(part)]
        strays.append(before)
        for label, value in zip(labels, values, strict=True):
            figure = FIGURE_OF[label.casefold()]
            if figure in block.figures:
                strays.append(f"{label} {value}")
            else:
                block.figures[figure] = value
    if saves:
        block.figures["saves"] = ", ".join(filter(None, [saves, block.figures.get("saves")]))
    return list(filter(None, strays))


def _value(text: str) -> str:
    return " ".join(re.sub(r"[|]|:?-{2,}:?|:-:?(?!\d)", " ", text).split()).strip(" :;,")
