# What `balance` and `hack` assume. None of it is a rule of the game; docs/methods.md gives the method.

# Played with and without the move, which the first PC holds. The second session starts with the first one's wounds.
sessions:
  party:
    - {name: Her, strings_on: {Friend: 1}}
    - {name: Friend, strings_on: {Other: 1}}
    - {name: Other, strings_on: {Her: 1}}
  foes: [{name: Villain, threshold: 5, on_condition: [gm_move]}]
  campaign:
    sessions: 2
    scenes:
      - &talk
        name: talk
        foes: [Villain]
        max_turns: 6
        players:
          actions:
            - own_moves
            - {move: entice, weight: 3}
            - {move: figure_out_a_person, weight: 2}
            - {move: defy_disaster, weight: 1}
            - {move: smitten, if: them.strings >= 1, weight: 1}
      - name: skirmish
        foes: [{name: Scout, threshold: 1}, {name: Guard, threshold: 1}, {name: Captain, threshold: 2}]
        max_turns: 20
      - name: villain
        foes: [Villain]
        max_turns: 24
      - &rest
        name: rest
        max_turns: 3
        players:
          actions: [own_moves, emotional_support]
fights: [skirmish, villain]

# `hack` reports how long the fights take, so its foes are weaker and the cut-off seldom hides a change.
# Each of its changes costs a pass, so it plays one session from the middle of a campaign.
for_a_hack:
  party:
    - {name: Her, conditions: [angry, insecure], strings_on: {Friend: 1, Villain: 1}}
    - {name: Friend, conditions: [angry, insecure], strings_on: {Other: 1, Villain: 1}}
    - {name: Other, conditions: [angry, insecure], strings_on: {Her: 1, Villain: 1}}
  foes: [{name: Villain, threshold: 4, on_condition: [gm_move]}]
  campaign:
    one_shot: false
    scenes:
      - *talk
      - {name: skirmish, foes: [{name: Scout, threshold: 1}, {name: Guard, threshold: 1}], max_turns: 15}
      - *rest
      - {name: villain, foes: [Villain], max_turns: 24}

# Daring, Grace, Heart, Wit and Spirit. Each takes the first seat in turn, since flat stats would hide a stat swap.
stat_lines:
  - [2, 2, -1, 0, 0]
  - [-1, 1, 2, 1, 0]
  - [0, 0, -1, 2, 2]

# Defeats are too rare in those sessions to show up a PC who cannot fall.
alone:
  party: [Her]
  foes: [{name: Villain, threshold: 1000}]
  players: {style: typical, actions: [fight], choices: {stagger: [hesitate, humiliated]}}
  campaign: {sessions: 1, scenes: [{name: alone, foes: [Villain], max_turns: 40}]}

# When she might use whatever is up to her. Each is tried, beside the move's own habit.
whens:
  - {said: whenever she can}
  - {said: in fights, scenes: [skirmish, villain]}
  - {said: against the villain, scenes: [villain]}
  - {said: outside fights, scenes: [talk, rest]}
  - {said: when the party is badly hurt, if: party.conditions >= 7}
  - {said: on a miss, if: roll.miss}
  - {said: only as far as she must, scenes: []}

now_and_then: 10%  # of her turns, which is about once a session
leaning: 30%       # of her turns go to a move that her rider changes, if she builds on it

# A move that takes her turn is credited only with what it gains over the best of these.
ordinary_turns: [fight, entice, hang_back]
# As far as it heals, it is set against this instead, which is worth more than any of those.
healing_turn: {move: emotional_support, if: them.clearable > 0}

yardsticks:
  moves:
    plus_one: {modifies: [{bonus: 1}]}
    always_ten: {modifies: [{after_dice: [{upgrade: 2}]}]}
    hang_back: {target: self, do: [ask]}

# The lines for ease that are not here are played: strong beats `plus_one`, and broken beats `always_ten`.
lines:
  weak: -0.5          # times the ease of `plus_one`
  strong_growth: 0.5  # Advances a session
  broken_growth: 0.8
  near: 12%           # of the strong line; within this of any line is borderline
  cannot_fall: 90%    # of the times that she Fights alone, she is still standing
  sure_trigger: 50%   # a loop that the story allows less often than this is one that the GM rations
  pair: 0.5           # of score: what two moves must gain by being held together, to be named
  strong_playbook: 0.25  # of score, beyond the strongest official playbook; as far below the weakest is weak
  broken_playbook: 1.25

# One use is worked out exactly in each of these. Her friend has as many Conditions, and Strings run both ways.
situations:
  - {weight: 3}
  - {weight: 3, conditions: 1, strings: 1, marks: [angry, insecure]}
  - {weight: 2, conditions: 2, smitten: true, marks: [frightened, guilty, hopeless]}
  - {weight: 2, conditions: 3, strings: 2, marks: [hopeless, insecure, angry, guilty]}

# One use of a reaction is shown on the first of these that it changes.
occasions:
  - {event: my_turn}
  - {event: scene_starts}
  - {event: scene_ends}
  - {event: session_ends}
  - {move: fight}
  - {move: entice}
  - {move: emotional_support}
  - {move: emotional_support, by_friend: true}
  - {move: fight, by_friend: true}
  - {move: defy_disaster, by_friend: true}
  - {move: smitten}
  - {move: influence_with_a_string}
  - {move: stagger}
