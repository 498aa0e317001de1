"""What may stand in each blank of a wording."""

from tsl_sim.language.english import SIGNS
from tsl_sim.reading.own_words import any_of

NUMBERS = {"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
NUMBERS |= {"nine": 9, "ten": 10, "eleven": 11, "twelve": 12}
MASK = "Ω"  # opens a move's name, once that has been made one word
FOES = ("foe", "enemy", "opponent", "rival", "adversary", "attacker", "npc", "villain", "nemesis")
FRIENDS = ("ally", "friend", "companion", "pc", "teammate", "player character")
ANYBODY = ("other character", "target", "person", "character")

_END = r"(?!\w|-\w)"
_NUMBER = rf"(?:\d{{1,4}}|{'|'.join(NUMBERS)})"
_BRACKETED = r"\((?:[^()]|\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\))*\)"
_NOUN = "|".join((*FOES, *FRIENDS, *ANYBODY))
_PLAIN = (
    r"whoever picks|the (?:picker|acting PC|move's target|first standing foe|other(?! (?:person|PC|character|player)))"
    r"|someone outside the scene"
    rf"|(?:your|their|her|the|that|this|another|an?|one|the same) (?:fellow |other |chosen |nearby )?(?:{_NOUN})"
)
_OWNER = rf"your|their|her|his|(?:{_PLAIN})'s"
_RELATIVE = "most hurt ally|partner|current foe"
_SOMEONE = rf"(?:{_OWNER}) (?:(?:{_RELATIVE})'s )?(?:{_RELATIVE})|{_PLAIN}"
_GROUP = (
    rf"each of (?:{_OWNER}|(?:{_SOMEONE})'s) (?:allies|foes|enemies|friends|opponents|companions)"
    rf"|(?:each|every) (?:other )?(?:{_NOUN})(?: present| in the scene)?"
    r"|(?:all (?:of )?)?your (?:allies|foes|enemies|friends|opponents|companions)|(?:all )?the (?:other )?PCs"
    r"|(?:you|they) (?:both|each|two)|(?:both|each|the two) of you|you and (?:they|she|he|your \w+)(?: both| each)?"
    r"|(?:each|both)(?= (?:take|mark|gain|get|clear|may|can)s?\b)"
)
_PRONOUN = r"each other|one another|yourself|(?:them|her|him)sel(?:f|ves)|you|they|them|she|her|he|him|theirs|hers"
_A_STRING = r"(?:a|one|two|\d) Strings?\b"
# Only a String tells where a longer description of a person ends.
_DESCRIBED = (
    r"(?:it|(?:an?|some(?:one|body))(?: (?!(?:and|or|but|if|not|would|may|can|must|will|who|that)\b)[\w']+){1,6}?)"
    rf"(?= (?:gains|takes|gets) {_A_STRING})|some(?:one|body)(?: (?!(?:and|or|but|if)\b)[\w']+){{1,5}}?(?= {_A_STRING})"
)
_PERSON = (
    rf"(?:(?:anyone|everyone) but (?:{_SOMEONE}|you|them)|a fellow PC on whom (?:{_SOMEONE}|you|they) holds? one"
    rf"|{_GROUP}|{_SOMEONE}|{_DESCRIBED}"
    r"|(?:anyone|everyone|someone)(?: else)?(?:(?: who is| who's)? (?:present|nearby|watching|in the (?:scene|party)))?"
    rf"|{_PRONOUN}|(?:the|that|your) (?!roll|total|GM|next|own|same|dice|list)[a-z]+){_END}"
)
_RANGE = (
    rf"(?:-?{_NUMBER} ?(?:-|to) ?-?{_NUMBER}{_END}|-?{_NUMBER}(?: ?\+|-(?!\w))"
    rf"|(?:below|under|less than|above|over|more than|at least|at most) {_NUMBER}{_END}"
    rf"|{_NUMBER} (?:or|and) (?:more|higher|above|over|up|better|less|lower|below|under|worse){_END})"
)
_BEAT = rf"(?:(?:up|down|mixed)[ -]?beat|(?:(?:strong|weak|full|partial|mixed) )?(?:hit|success)|miss|failure){_END}"
_STOP = r"(?:$|[,;:().]|\b(?:and|but|or|if|to|as|for|instead|too|when|is|rises|falls|becomes)\b|- )"
_WORD = r"(?-i:[^\W\da-z_][\w']*)"

PRIMITIVES = {
    "n": rf"(?:\+?{_NUMBER}|an?|another|a single|(?-i:X)){_END}",
    "digits": rf"-?{_NUMBER}{_END}",
    "signed": rf"(?:[-+] ?\d{{1,4}}|\+(?-i:X)|(?:plus|minus) {_NUMBER}){_END}",
    "brackets": _BRACKETED,
    "quoted": r'"[^"]*"',
    "name": rf"{_WORD}(?: (?:{_WORD}|\d+))*{_END}",
    "word": rf"[^\W\d][\w']*{_END}",
    "move": rf"(?:{MASK}_*|(?-i:Smitten|Stagger)){_END}",
    "inflected_move": rf"{MASK}_*{_END}",
    "person": _PERSON,
    "owner": rf"(?:(?:{_SOMEONE}|(?:each|every|any)[\w' ]{{3,40}}?)'s|your|their|her|his){_END}",
    "noun": rf"(?:{_NOUN}){_END}",
    "friend": rf"(?:{'|'.join(FRIENDS)}){_END}",
    "stranger": r"(?:an?|any|one|some(?:one|body)|who(?:m|ever|mever)|anyone|the|that|your)\b[^,;:().]*?"
    rf"(?= ?{_STOP})",
    "priced": r"(?:(?<=cost of )|(?<=price of )|(?<=exchange for ))",
    "ends": rf"(?={_STOP})",
    "range": _RANGE,
    "beat": _BEAT,
    "notation": r"[^\s(]*\d*d[\d{%F]\S*?(?= \(| ?\+ ?[a-z(]|[ ,.:]|$)",
}


def of_the_game(stats: tuple[str, ...], conditions: tuple[str, ...]) -> dict[str, str]:
    """The primitives that differ from game to game."""
    return {
        "stat": rf"(?:{any_of(stats)}){_END}",
        "condition": rf"(?-i:{any_of((*conditions, *map(str.upper, conditions)))}){_END}",
        "any_condition": rf"(?:{any_of(conditions)}){_END}",
    }


_MORE = "[more|extra|additional|new|second|further]"

# A blank that only renames another lets a wording say what its words mean.
BLANKS = {
    # People
    "who": "{person}",
    "whom": "{person}",
    "other": "{person} {ends}|{stranger}|{person}",
    "subject": "<the <PCs|foes> together|{quantifier} {noun}|{person}|who>",
    "a_side": "PCs|foes",
    "quantifier": "at least one|not every|every|no",
    "holder": "the <PCs|foes> ' total|{owner}",
    "others": "{owner}",
    "whose": "{owner}",
    "their": "{owner}",
    "own": "your|their",
    "against": "{person}",
    "anyone": "<someone|somebody|anyone|a person> [else]|<a|an|another|your> [fellow] {noun}",
    "a_friend": "<a|an|another|your> [fellow|other] {friend}|one of your <allies|friends>",
    "each": "the|a|each|every",
    # Before a verb
    "also": "also|additionally|in addition",
    "adverb": "still|then|first|immediately|just|only|simply|now|always|automatically|at least|instantly",
    "may": "<may|can|could> [<choose|opt|decide> to]|get~ to|are~ <able|allowed> to|have~ the option to",
    "must": "must|will|'ll|have~ to|choosing to",
    "negation": "<do~ not|don't|doesn't|won't|will not|never|cannot|can't|may not> [<have|need|get> to]|need not"
    "|neither of you",
    "instead_of": "instead of|rather than|without",
    "lets": "let~|have~|make~|force~|allow~|cause~|help~",
    "either": "either",
    # Amounts
    "a": "{n}",
    "bonus": "{signed}",
    "size": "{signed}|+ {brackets}|nothing",
    "times": "[{n} times]",
    "take": "take~|get~|gain~|have~|receive~|suffer~|carry~",
    "an_extra": "<a|an|another|the|that> [extra|additional|further]",
    "comparison": "|".join(SIGNS.values()),
    "how_many": "{comparison} {digits}|{range}|no|any|a|{digits}",
    # Claims
    "is": "{negated}|are~ [already|currently|also|still] [{not}]",
    "negated": "aren't|isn't|don't|doesn't|do~ not",
    "not": "not",
    "holds_or_not": "[{negated}] [already|currently|still] <have~|hold~>",
    "dangling": "on|with",
    # Conditions, Strings and XP
    "conditions": "{same}|{every_one} Conditions|[the] {condition} [Condition]|the {any_condition} "
    "Condition|{n} of {whose} [own] Condition~"
    f"|{{n}} {_MORE} Condition~ [of <your|their|her> own] [, <{{same}}|{{condition}}> first]|{{any_condition}}",
    "bare_denial": "don't|do not|aren't",
    "every_one": "all [of] [your|their|her]",
    "same": "<the same|that> <Condition|one>|the Condition",
    "elided_condition": f"it|[just|only] {{n}} {_MORE} [of <your|their|her> own]",
    "which": "a Condition|[the] {condition} [Condition]",
    "chooser": "[, chosen by <the GM|{chosen_by}>|of <the GM's|{choice_of}> <choice|choosing>]",
    "chosen_by": "{person}",
    "choice_of": "{owner}",
    "locked": "[(locked: only a destructive action clears it)]",
    "strings": f"[<{{n}} [of <your|their|her>]|the|that|{{every_one}}> {_MORE}] String~",
    "elided_string": f"[just|only] {{n}} {_MORE}",
    "both_exchange": "exchange~|swap~|trade~",
    "held_on": "[[that] <you|they|she> <have~|hold~>] <on|with>",
    "xp": f"[{{n}}] {_MORE} [point~ of] <XP|experience [point~]>",
    "once": "[(only the first time in a scene)]",
    # Moves and rolls
    "moves": "{move} [<, [or|and]|or|and|/> [to|for] {move}] [<, [or|and]|or|and|/> [to|for] {move}] {more_moves}",
    "more_moves": "[<, [or|and]|or|and> {move}] [<, [or|and]|or|and> {move}]",
    "on_moves": "<to|on|for|with|when rolling [to]> [<a|any|all|your|the> [your]] [<roll~|attempt~> <to|for>] "
    "{moves} [roll~]",
    "made": "{move}|one of the moves that you chose for this",
    "succeeds": "successfully|succeed~|hit~",
    "fails": "miss~|fail~",
    "bare_roll": "roll~",
    "loses": "lose",
    "replaces": "instead of the usual result",
    "first_time": "the first time",
    "unless": "unless|except <if|when>",
    "purposes": "{purpose} [<,|or> {purpose}] [<,|or> {purpose}] [<,|or> {purpose}]",
    "purpose": "{move}|rolls with {stat}|[+] {stat} [roll~]",
    "scope": "[<to|on|for|in|when you [next]|[the] next time you> [<your next|all|any|your>] [<roll~"
    "|attempt~> <to|for>] "
    "{purposes} [roll~|move] [{them}]] [<against|with|towards|toward> {against}] [to {purposes}]",
    "them": "them|her|him",
    "next_roll": "<<roll|move|action|attempt> {scope}|{purposes} [roll] {scope}>",
    "this_scene": "<for|until|till> the [<rest|end|remainder|duration> of <the|this>] <scene|fight|duel>"
    "|until the scene ends|[for] this scene",
    "added": "[with|using] [+|plus] [your] {stat}|with no stat|<+|with> nothing|{signed}|+ {brackets}|<+"
    "|with|plus> [your] {counter} [{held_on} {person}]",
    "stats": "{added} [<, [or]|or|/> {added}] [<, [or]|or|/> {added}] [<, [or]|or> {added}] [<, [or]|or> {added}]",
    "replaced": "{stat}",
    "closed": "{closed_stat} [<,|or> {closed_stat}] [<,|or> {closed_stat}] [<,|or> {closed_stat}]",
    "closed_stat": "+ {stat}|{own} best stat",
    "tier": "{range}|{beat}",
    "totals": "{range}|{digits} {ends}",
    "a_tier": "[a|an|any] [<roll|result|total> [of]] {tier} [( {tier} )] [result]",
    "result": "{a_tier}|it|<the|your|that|their> <roll|result|total>",
    "better": "{a_tier}",
    "total": "<the|{whose}> total",
    "dice": "<the|{whose}> <dice are|{lowest} die is>",
    "lowest": "lowest|lower",
    "which_dice": "<the|your|her|their> {lowest} <die|of <the|your|her|their> [two] dice>|{lowest} die"
    "|<both|the|your|her|their|all> [the] dice|it"
    "|<the|that|your> roll",
    "keeping_it": "[,] [and|but] [must] <keep~|take~|use~> the <new|second> <result|roll|total>",
    "what_would_happen": "a Condition [that] you would [otherwise] <mark|take>|it|that [Condition|String]"
    "|the <Condition|String|Stagger>|doing so|Staggering",
    "rolling": "[, rolling + {stat}]",
    "borrowed": "the move {move}|{n} of {others} playbook moves",
    "arrival": "<a waiting foe joins|{n} waiting foes join|{name} joins>",
    # Limits
    "period": "scene|session",
    "each_one": "<per|<for|with|on|against> <each|any|the same>> [given|one] {noun}",
    "this_move": "<you <can't|cannot|may not> <do|use> <this [move]|it> more than"
    "|you <can|may> [only] <do|use> <this [move]|it|so> [only]|<this [move]|it> [only] "
    "<works|can [only] be used|happens> [only]|usable|limit>",
    # Picks
    "names": "{quoted} [<,|and|or> {quoted}] [<,|and|or> {quoted}] [<,|and|or> {quoted}] {more_names}",
    "more_names": "[<,|and|or> {quoted}] [<,|and|or> {quoted}] [<,|and|or> {quoted}] [<,|and|or> {quoted}]",
    "options": "of {offered} [from the options of {list}]|from the options of {list}|option~",
    "offered": "{names}",
    "list": "{move}",
    "repeat": "[( {repeated} may be picked twice )]",
    "repeated": "{names}",
    "of_the_list": "<from|of|off> <these|the following|the|this|that|below> [same] [list|options|results] "
    "[below|above]",
    "picks": "[only|just|any|up to] <{n}|{every_option}> [option~|result~] [{of_the_list}|below] "
    "[to <apply|use> <to|against|on> {person}]",
    "of_its_questions": "<from|of|off> [the] {move} [move's] [move|list|questions] [of questions]",
    "every_option": "both|all [{digits}]",
    # Tracks
    "mark": "{quoted}",
    "top": "{digits}",
    "first": "{digits}",
    "each_person": "each person",
    "with_it": "with",
    "counter": "[point~ of] <{name}|{word}> [point~|token~|track|score]",
    "track": "[{whose}] {counter} [with {other}]",
    "elided_track": "it|them",
    "holds": "hold~",
    "one_for_one": "[,|(] <1|one> for <1|one> [,|)]|<1-for-1|one-for-one>",
    "all_of": "all [of]",
}
