name: A homebrew sampler
about: Fourteen invented moves, each showing something that the language can say and no core playbook needs.

party:
  - name: Ash
    stats: {daring: 2, heart: 1}
    strings_on: {Bree: 1, Duchess: 1}
    moves: [high_ground, storm_step, coup_de_theatre, spite, second_wind]
  - name: Bree
    stats: {grace: 1, heart: 2}
    moves: [know_your_enemy, lucky_ribbon, one_more_twist, shared_ache, bold_front]
  - name: Cass
    stats: {grace: 1, wit: 2}
    moves: [borrowed_courage, toss_a_coin, no_reply, cut_the_fuse]

foes:
  - {name: Duchess, threshold: 5}

# A countdown that the whole table shares: each roll burns the fuse down, and at 8 everyone Staggers.
tracks:
  fuse: {max: 8, at: {8: [{stagger: 1, who: party}, {set: fuse, to: 0}]}}
each_turn: [{raise: fuse}]

moves:
  # Advantage. `scene_chance` is our guess at how often the story allows it.
  high_ground:
    name: High Ground
    trigger: You Fight from above.
    text: Roll three dice and keep the best two.
    scene_chance: 30%
    modifies:
      - move: fight
        advantage: true

  # Rolling a track, which then drops. `counts_as` gives it Fight's Condition penalty and riders.
  storm_step:
    name: Storm Step
    trigger: You let loose the charge that you have been holding.
    text: Roll your Charge, which then falls by 1. A hit inflicts a Condition, and on 7-9 you mark one too.
    counts_as: fight
    use_if: me.charge >= 3
    tracks:
      charge: {start: 3, max: 3, reset: session}
    roll: me.charge
    10+: [inflict_condition]
    7-9: [inflict_condition, mark_condition]
    after: [{lower: charge}]

  # A 12+ tier, a named Condition, and a 6- of its own, which needs `gm_move` to keep the GM's answer.
  coup_de_theatre:
    name: Coup de Théâtre
    trigger: You stake everything on one flourish.
    text: Roll Daring. Inflict two Conditions on 12+, one on 10-11, and gain a String on 7-9. On 6- mark Insecure.
    once: scene
    chance: 25%
    roll: daring
    12+: [{inflict_condition: 2}]
    10-11: [inflict_condition]
    7-9: [gain_string]
    6-: [{mark_condition: insecure}, gm_move]

  # An upgrade that an earlier event arms.
  spite:
    name: Spite
    trigger: You mark your first Condition of the scene.
    text: The next Fight that you roll under 10 counts as one tier better.
    tracks:
      seething: {max: 1, reset: scene}
    reacts:
      - to: i_mark_condition
        once: scene
        do: [{raise: seething}]
    modifies:
      - move: fight
        if: me.seething
        after_dice:
          - if: roll.total < 10
            then: [upgrade, {lower: seething}]

  # Hold, which is a track that a roll fills and a later offer spends.
  second_wind:
    name: Second Wind
    trigger: You fall back and catch your breath.
    text: Roll Heart to hold 3 on 10+ or 1 on 7-9. Spend 1 hold after any roll to add 1 to it.
    target: self
    once: scene
    use_if: me.conditions >= 3
    tracks:
      breath: {max: 3, reset: scene}
    roll: heart
    10+: [{set: breath, to: 3}]
    7-9: [{set: breath, to: 1}]
    modifies:
      - after_dice:
          - may: [{add_to_total: 1}]
            pay: [{lower: breath}]
            use_if: roll.total == 6 or roll.total == 9

  # A bonus worked out from a count, with a cap.
  know_your_enemy:
    name: Know Your Enemy
    trigger: You Fight someone on whom you hold Strings.
    text: Add 1 for each String, up to 2.
    modifies:
      - move: fight
        bonus: min(me.strings, 2)

  # Rerolling both dice.
  lucky_ribbon:
    name: Lucky Ribbon
    trigger: You roll a 6-.
    text: Once a session, roll again and keep the new result.
    modifies:
      - once: session
        after_dice: [{reroll: all, if: roll.miss}]

  # Rerolling one die, at a price.
  one_more_twist:
    name: One More Twist
    trigger: You Fight, and dislike the dice.
    text: Give your opponent a String to reroll the lower die.
    modifies:
      - move: fight
        after_dice:
          - may: [{reroll: lowest}]
            pay: [give_string]
            use_if: roll.miss

  # The same named Condition for two people.
  shared_ache:
    name: Shared Ache
    trigger: A friend's Emotional Support for you is a 10+.
    text: You both clear Angry.
    reacts:
      - to: they_make_move
        only: emotional_support
        if: roll.total >= 10
        do: [{clear_condition: angry}, {clear_condition: angry, who: them}]

  # Forward of other sizes, one of them negative.
  bold_front:
    name: Bold Front
    trigger: You promise more than you can deliver.
    text: Once a scene, take +3 forward to Fight, and -2 forward to Defy Disaster.
    free: true
    once: scene
    chance: 20%
    do: [{forward: 3, for: fight}, {forward: -2, for: defy_disaster}]

  # Adding another character's stat.
  borrowed_courage:
    name: Borrowed Courage
    trigger: You Fight while Ash still stands.
    text: You can roll her Daring as if it were yours.
    modifies:
      - move: fight
        if: not ash.out
        roll: ash.daring

  # Rolling with nothing added, on other dice.
  toss_a_coin:
    name: Toss a Coin
    trigger: You leave it to fate.
    text: Roll one die. On 4 or more clear a Condition; otherwise your opponent gains a String.
    chance: 25%
    use_if: me.conditions >= 2
    roll: 0
    dice: 1d6
    4+: [clear_condition]
    3-: [give_string, gm_move]

  # Taking away the opponent's pick, by replacing one tier of a basic move.
  no_reply:
    name: No Reply
    trigger: You roll 10+ to Fight.
    text: You pick only two, but your opponent picks nothing.
    modifies:
      - move: fight
        instead: true
        10+: [{choose: 2, list: fight}]

  # Turning back the shared countdown.
  cut_the_fuse:
    name: Cut the Fuse
    trigger: You break off to deal with the powder keg.
    text: Roll Wit. The fuse goes back to 0 on 10+, or falls by 3 on 7-9.
    target: self
    use_if: scene.fuse >= 5
    roll: wit
    10+: [{set: fuse, to: 0}]
    7-9: [{lower: fuse, by: 3}]
