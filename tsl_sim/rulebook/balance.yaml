# What `balance` assumes. None of it is a rule of the game; docs/balance.md explains each part.

# In Conditions taken by a PC. The other rates are derived from these and from the rules.
rates: {cleared: 1, xp: 0.5, forward: 0.2, story: 0.2, stagger: 0.5, out: 2}

stats: [1, 2]  # a move is judged at these, since players take moves that suit their stats
rolls_a_scene: 4
scenes_a_session: 3

# How things stand when the move is made. Her friend has as many Conditions, and Strings run both ways.
situations:
  - {weight: 3}
  - {weight: 3, conditions: 1, strings: 1, marks: [angry, insecure]}
  - {weight: 2, conditions: 2, smitten: true, marks: [frightened, guilty, hopeless]}
  - {weight: 2, conditions: 3, strings: 2, penalised: true, marks: [hopeless, insecure, angry, guilty]}

# What happens to a PC in a scene, and how many times. A rider or a reaction is measured on each.
occasions:
  - {move: fight, times: 2}
  - {move: entice, times: 0.5}
  - {move: figure_out_a_person, times: 0.5}
  - {move: emotional_support, times: 0.5}
  - {move: defy_disaster, times: 0.4}
  - {move: call_on_a_toxic_power, times: 0.1}
  - {move: smitten, times: 0.2}
  - {move: influence_with_a_string, times: 0.2}
  - {move: fight, by_friend: true, times: 4}
  - {move: defy_disaster, by_friend: true, times: 0.8}
  - {move: emotional_support, by_friend: true, times: 0.5}
  - {event: my_turn, times: 4}
  - {event: scene_starts, times: 1}
  - {event: scene_ends, times: 1}
  - {event: session_ends, times: 1/3}

# Played with and without the move, which the first PC holds. She makes it in place of `usual` when it is worth as much.
scenes:
  duel:
    usual: fight
    metrics: [won, turns, conditions_taken, xp]
    file:
      party: [&ash {name: Ash, stats: {daring: 1, grace: 1, heart: 1, wit: 1, spirit: 1}, strings_on: {Rival: 1}}]
      foes: [{name: Rival, threshold: 3, strings_on: {Ash: 1}}]
      max_turns: 20
  boss:
    usual: fight
    metrics: [any_pc_defeated, turns, conditions_taken, xp]
    file:
      party:
        - *ash
        - {name: Bree, stats: {grace: 2, heart: 1}, strings_on: {Ash: 1}}
        - {name: Cass, stats: {daring: 1, spirit: 2}, strings_on: {Ash: 1}}
      foes: [{name: Rival, threshold: 5, on_condition: [gm_move]}]
      max_turns: 30
  flirting:
    usual: entice
    peaceful: true
    metrics: [strings_gained, conditions_taken, xp]
    file:
      party: [*ash]
      foes: [{name: Rival, threshold: 99}]
      players: {actions: [entice]}
      gm: gentle
      max_turns: 4
  peril:
    metrics: [conditions_taken, strings_gained, xp]
    file:
      party: [*ash]
      foes: [{name: Rival, threshold: 99}]
      players: {actions: [defy_disaster]}
      max_turns: 4
  recovery:
    usual: emotional_support
    peaceful: true
    metrics: [conditions, strings_gained, xp]
    file:
      party:
        - {<<: *ash, conditions: [angry, insecure], strings_on: {}}
        - {name: Bree, stats: {heart: 1}, conditions: [angry, hopeless, frightened]}
      foes: [{name: Rival, threshold: 99}]
      players: {actions: [emotional_support]}
      gm: gentle
      max_turns: 4
