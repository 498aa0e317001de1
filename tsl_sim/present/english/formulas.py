"""A formula in words: as a claim that is true or false, or as a number."""

from tsl_sim.language.english import ALL_OF, ARITHMETIC, MEMBER, SIGNS
from tsl_sim.language.facts import BY_NAME, COMPANIONS, Fact, fact_called
from tsl_sim.language.formulas import Apply, Node, Over, Read
from tsl_sim.language.ids import spoken, titled
from tsl_sim.present.english.people import Someone, Voice

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = str.maketrans("<>", "><")
_GROUPS = {"party": "the PCs together", "foes": "the foes together"}


def mark(track: str) -> str:
    return f'the "{spoken(track)}" mark'


def _record(read: Read, voice: Voice) -> Fact:
    """The game's and the file's own names get a record too, so that all facts are said in one way."""
    if fact := fact_called(read.subject, read.fact, voice.terms.tracks):
        return fact
    title = titled(read.fact)
    if read.subject == "scene":
        return Fact(name=read.fact, about="scene", meaning="", kind="count", says=title)
    if read.fact in voice.terms.game.conditions:
        return Fact(name=read.fact, meaning="", kind="flag", says=title)
    says = f"{{whose}} {title}" + (" with {other}" if read.fact in voice.terms.per_person else "")
    return Fact(name=read.fact, meaning="", kind="size" if read.fact in voice.terms.game.stats else "count", says=says)


def claim(node: Node, voice: Voice, true: bool = True) -> str:
    """That the formula holds, or with `true` off that it does not."""
    match node:
        case int():
            return "always" if bool(node) == true else "never"
        case Apply("not", (operand,)):
            return claim(operand, voice, not true)
        case Apply("and" | "or"):
            return _joined(node, voice, true)
        case Apply(sign, (left, right)) if sign in SIGNS:
            return _compared(left, sign if true else _OPPOSITE[sign], right, voice)
        case Read() if _is_flag(node, voice):
            return _flag(node, voice, "" if true else "not ")
        case Over("all" | "any"):
            how_many = {"all": ("every", "not every"), "any": ("at least one", "no")}[node.function][not true]
            return _of_group(node, how_many, voice)
    if isinstance(node, Read) and node.fact in voice.terms.marks and node.subject not in ("scene", *_GROUPS):
        return _pair(node, voice)[0].does(f"{'have' if true else 'do not have'} {mark(node.fact)}")
    if not true:
        return _compared(node, "==", 0, voice)
    counts_up = isinstance(node, Over) or (isinstance(node, Read) and _record(node, voice).kind != "size")
    return _compared(node, ">" if counts_up else "!=", 0, voice)


def number(node: Node, voice: Voice) -> str:
    match node:
        case int():
            return str(node)
        case _ if _is_claim(node, voice):
            return f"1 if {claim(node, voice)}"
        case Read():
            return _quantity(node, voice)
        case Over():
            return f"1 for each {MEMBER[node.group]} where {_enclosed(node.test, _facing(node, voice))}"
        case Apply("*", (int(size), test) | (test, int(size))) if _is_claim(test, voice):
            return f"{size} if {claim(test, voice)}"
        case Apply("-", (0, operand)):
            return f"minus {_term(operand, voice)}"
        case Apply("min" | "max", (left, right)):
            which = "lower" if node.operator == "min" else "higher"
            return f"the {which} of {_term(left, voice)} and {_term(right, voice)}"
    left, right = node.operands
    chained = isinstance(left, Apply) and {left.operator, node.operator} <= {"+", "-"}
    return f"{(number if chained else _term)(left, voice)} {ARITHMETIC[node.operator]} {_term(right, voice)}"


def _term(node: Node, voice: Voice) -> str:
    simple = isinstance(node, int | Read) and not _is_claim(node, voice)
    return number(node, voice) if simple else f"({number(node, voice)})"


def _is_flag(read: Read, voice: Voice) -> bool:
    if read.subject in BY_NAME:
        return True
    return read.subject not in _GROUPS and _record(read, voice).kind == "flag"


def _is_claim(node: Node, voice: Voice) -> bool:
    if isinstance(node, Apply):
        return node.operator in ("and", "or", "not", *SIGNS)
    return _is_flag(node, voice) if isinstance(node, Read) else isinstance(node, Over) and node.function != "count"


def _joined(node: Apply, voice: Voice, true: bool) -> str:
    def part(operand: Node) -> str:
        inner = operand.operands[0] if isinstance(operand, Apply) and operand.operator == "not" else operand
        mixed = isinstance(inner, Apply) and inner.operator in ("and", "or")
        mixed &= not (isinstance(operand, Apply) and operand.operator == node.operator)
        return f"({claim(operand, voice, true)})" if mixed else claim(operand, voice, true)

    return (" and " if (node.operator == "and") == true else " or ").join(map(part, node.operands))


def _enclosed(node: Node, voice: Voice) -> str:
    """In brackets if it has several parts, so that its end is plain."""
    inner = node
    while isinstance(inner, Apply) and inner.operator == "not":
        inner = inner.operands[0]
    has_parts = isinstance(inner, Apply) and inner.operator in ("and", "or")
    return f"({claim(node, voice)})" if has_parts else claim(node, voice)


def _facing(node: Over, voice: Voice) -> Voice:
    return voice.between(voice.me, Someone.called(f"that {MEMBER[node.group]}"))


def _of_group(node: Over, how_many: str, voice: Voice) -> str:
    member, test = MEMBER[node.group], _enclosed(node.test, _facing(node, voice))
    if test.startswith(f"that {member} ") and test.count(f"that {member}") == 1:
        return how_many + test.removeprefix("that")
    return f"for {how_many} {member}, {test}"


def _pair(read: Read, voice: Voice) -> tuple[Someone, Someone]:
    """Whose fact it is, and the other party to her Strings or her being Smitten."""
    if read.subject in ("", "me"):
        return voice.me, voice.them
    if read.subject in _GROUPS:
        group = _GROUPS[read.subject]
        return Someone(group, group, f"{group.removesuffix(' together')}' total", singular=False), voice.me
    if read.subject in COMPANIONS and read.subject not in voice.terms.characters:
        return voice.person(read.subject), voice.me
    return voice.them if read.subject == "them" else Someone.called(titled(read.subject)), voice.me


def _flag(read: Read, voice: Voice, negation: str) -> str:
    match read.subject:
        case "picked":
            return f'"{spoken(read.fact)}" was {negation}picked'
        case "rolled":
            return f"{titled(read.fact)} was {negation}rolled"
        case "fiction":
            return f'"{spoken(read.fact)}" is {negation}true in the story'
    fact = _record(read, voice)
    if fact.about != "character":
        return fact.says_not if negation else fact.says
    person, other = _pair(read, voice)
    if fact.of_a_move:
        return person.does((fact.says_not if negation else fact.says).format(move=titled(fact.move_in(read.fact))))
    return person.does(f"are {negation}{fact.says.format(other=other.object, others=other.possessive)}")


def _quantity(read: Read, voice: Voice) -> str:
    fact = _record(read, voice)
    person, other = _pair(read, voice)
    has = person.does(fact.has[0]) if fact.has else ""
    move = titled(fact.move_in(read.fact))
    words = fact.says.format(whose=person.possessive, other=other.object, others=other.possessive, has=has, move=move)
    if fact.kind != "flag":
        return words
    return f"the number of {person.subject.split()[1]} who {words if fact.of_a_move else f'are {words}'}"


def _compared(left: Node, sign: str, right: Node, voice: Voice) -> str:
    if isinstance(left, int) and not isinstance(right, int):
        return _compared(right, sign.translate(_MIRRORED), left, voice)
    if isinstance(right, int) and sign in ("<", ">"):
        sign, right = f"{sign}=", right + (1 if sign == ">" else -1)
    if isinstance(left, Read) and isinstance(right, int) and (has := _record(left, voice).has):
        (person, other), (verb, noun) = _pair(left, voice), has
        size = "no" if right == 0 and sign in ("==", "<=") else f"{SIGNS[sign]} {right}"
        plural = "" if right == 1 else "s"
        whom = f" on {other.object}" if _record(left, voice).is_between_two else ""
        return person.does(f"{verb} {size} {noun}{plural}{whom}")
    if isinstance(left, Over) and left.function == "count":
        test = _enclosed(left.test, _facing(left, voice))
        return f"for {SIGNS[sign]} {_term(right, voice)} of {ALL_OF[left.group]}, {test}"
    relation = {"==": "", "!=": "not "}.get(sign, f"{SIGNS[sign]} ")
    return f"{_term(left, voice)} is {relation}{_term(right, voice)}"
