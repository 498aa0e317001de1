# CC BY-SA 4.0: see ../NOTICE.md. Chances, habits (use_if, prefer), `stats` and `picks` are our assumptions.
playbooks:
  beast:
    name: The Beast
    text: Wild at heart, in a world that wants her tame.
    columns:
      - {daring: 1, grace: 0, heart: 1, wit: -1, spirit: 0}
      - {daring: 1, grace: 1, heart: -1, wit: 0, spirit: 0}
    stats: {daring: 2, grace: 0, heart: 2, wit: -1, spirit: 0}
    feature: [feral, truths_of_heart_and_blade]
    starting: [transform]
    optional: [big_dyke_energy, ferocious, shameless, tenacious_purpose, tracker]
    picks: [ferocious, tenacious_purpose]
    moves_need: me.feral > 0

moves:
  feral:
    name: Feral
    trigger: You let your wildness show, or you rein it in.
    text: >-
      Feral climbs when you shock people or bare a feeling that you were meant to hide. It drops when you conform at a
      cost or feel that your nature hurt someone dear. At 4 you must Transform. At 0 your Beast moves stop working.
    exclusive: true
    fiction: {shows_her_wildness: 15%, reins_herself_in: 3%}
    tracks:
      feral: {start: 1, max: 4, at: {4: [{make: transform}]}}
    reacts:  # Reading: it moves by 1 at a time.
      - to: my_turn
        do:
          - {raise: feral, if: fiction.shows_her_wildness}
          - {lower: feral, if: fiction.reins_herself_in}

  transform:
    name: Transform
    trigger: You take your beast shape, by choice or because Feral has reached 4.
    text: >-
      Feral goes to 4, then roll Daring: two benefits on 10+, one on 7-9. The shape lasts while Feral stays at 4, and
      you can mark a Condition to stop it from dropping.
    exclusive: true
    target: anyone
    if: not me.transformed
    use_if: (me.conditions >= 3 and me.clearable > 0) or me.feral == 4
    tracks:
      transformed: {max: 1}
      thick_hide: {max: 1}
    before: [{raise: transformed}, {set: feral, to: 4}]
    roll: daring
    options:
      clear_condition: [clear_condition]
      monstrous_opening: []
      shrug_off_a_stagger: [{raise: thick_hide}]
      inhuman_movement: []
    prefer: [clear_condition, shrug_off_a_stagger]
    10+: [{choose: 2}]
    7-9: [{choose: 1}]
    reacts:
      - to: would_stagger
        if: me.thick_hide
        do: [cancel, {lower: thick_hide}]
      - to: would_lower_track
        only: feral
        if: me.transformed
        use_if: me.conditions <= 1
        do: [cancel, mark_condition]
      - to: would_lower_track  # reached only if the reaction above did not cancel the drop
        only: feral
        if: me.transformed
        do: [{lower: transformed}, {lower: thick_hide}]

  big_dyke_energy:
    name: Big Dyke Energy
    trigger: You make it plain that you are the one to be afraid of.
    text: >-
      Until the scene ends, every 10+ of yours can impress an onlooker. Once in that time, a String that you gain comes
      with a second, on some other enemy.
    free: true
    target: self
    chance: 40%
    if: not me.main_threat
    tracks:
      main_threat: {max: 1, reset: scene}
    do: [{raise: main_threat}]
    options:
      impress_someone: []
    modifies:
      - if: me.main_threat
        10+: [choose]
    reacts:
      - to: i_gain_string
        if: me.main_threat
        once: scene
        do: [{gain_string: 1, on: another_foe}]

  # Reading: she decides once the rest of the Fight has resolved, and pays at most once a roll.
  ferocious:
    name: Ferocious
    trigger: You Fight.
    text: Mark a Condition, if you wish, for one more pick from Fight's list. It works even on a 6-.
    modifies:
      - move: fight
        after:
          - may: [extra_pick]
            pay: [mark_condition]
            use_if: roll.miss and me.conditions <= 3

  shameless:
    name: Shameless
    trigger: You tell an NPC outright what you want of them.
    text: Hand them a String, if you wish, to put one Figure Out question to them.
    free: true
    target: anyone
    chance: 10%
    if: them.is_npc
    use_if: them.strings == 0
    do: [give_string, ask]

  tenacious_purpose:
    name: Tenacious Purpose
    trigger: You are set on a goal, and ask the GM how to reach it by breaking the rules of polite society.
    text: Once a scene. Go that way for +1 forward, or hold back, lose 1 Feral and mark a Condition.
    exclusive: true
    free: true
    target: self
    chance: 25%
    once: scene
    options:
      go_that_way: [forward]
      hold_back: [{lower: feral}, mark_condition]
    prefer: [go_that_way]
    do: [choose]

  tracker:
    name: Tracker
    trigger: You Figure Out someone from their home, their trail or a thing of theirs.
    text: >-
      Heart can stand in for Wit, they need not be there, and you can ask where they are. On 7-9 they take a String on
      you in place of their question.
    chance: 20%
    modifies:
      - move: figure_out_a_person
        roll: heart
        instead: true
        7-9: [{ask: 2}, give_string]
