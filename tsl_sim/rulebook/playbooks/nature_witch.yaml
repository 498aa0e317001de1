# CC BY-SA 4.0: see ../NOTICE.md. Chances, habits (use_if, prefer), `stats` and `picks` are our assumptions.
playbooks:
  nature_witch:
    name: The Nature Witch
    text: At home among wild things, and new to people.
    columns:
      - {daring: 0, grace: 0, heart: 1, wit: -1, spirit: 1}
      - {daring: -1, grace: 1, heart: 0, wit: 0, spirit: 1}
    stats: {daring: 0, grace: 1, heart: 1, wit: -1, spirit: 2}
    feature: [curiosity, truths_of_heart_and_blade]
    starting: [wild_friends]
    optional: [awaken_the_wild, familiar, i_ship_it, the_magic_of_love, natures_touch]
    picks: [familiar, natures_touch]

moves:
  curiosity:
    name: Curiosity
    trigger: You complete one of the four Trials that you are working on, out of twenty.
    text: Strike it off, and mark XP, clear a Condition or gain a String on someone who took part.
    exclusive: true
    free: true
    target: anyone
    chance: 8%
    if: me.trials_done < 20
    tracks:
      trials_done: {max: 20}
    options:
      mark_xp: [{mark_xp: 1, once: scene}]
      clear_condition: [clear_condition]
      gain_string: [gain_string]
    prefer: [clear_condition, mark_xp]
    do: [{raise: trials_done}, choose]

  wild_friends:
    name: Wild Friends
    trigger: You deal with an animal or a plant.
    text: It is an NPC to you like any other, Strings included.
    narrative: true

  awaken_the_wild:
    name: Awaken the Wild
    trigger: Somewhere safe, you open yourself to a place or a creature.
    text: >-
      Roll Spirit. A hit changes it in one of three ways, at a cost on 7-9. If you rush, or have three Conditions or
      more, the change is brief and then kills it.
    narrative: true
    target: self
    chance: 1%
    roll: spirit
    10+: []
    7-9: []

  familiar:
    name: Familiar
    trigger: Your animal companion lends a hand.
    text: Add 1 to Emotional Support, and to one other basic move that you settle on when you take this.
    scene_chance: 75%
    chosen_moves: [fight]
    modifies:
      - move: [emotional_support, chosen_moves]
        bonus: 1

  # Reading: the listener is a fellow PC, and the one praised is the first foe.
  i_ship_it:
    name: I Ship It
    trigger: You sing one person's praises to another.
    text: >-
      Roll Heart. On a hit you can give either a String on the other. On 7-9 the listener can also take one on you, or
      give one on you to the person praised. Each of you three who falls for another of you this session marks 1 XP.
    target: ally
    chance: 3%
    tracks:
      shipped: {max: 1, reset: session}
    roll: heart
    options:
      string_for_the_listener: [{gain_string: 1, who: them, on: foe}]
      string_for_the_praised: [{gain_string: 1, who: foe, on: them}]
      take_a_string: [gain_string]
      pass_a_string_on: [{gain_string: 1, who: foe, on: them}]
      leave_it: []
    10+:
      - {choose: 1, from: [string_for_the_listener, string_for_the_praised, leave_it]}
    7-9:
      - {choose: 1, from: [string_for_the_listener, string_for_the_praised, leave_it]}
      - {they_choose: 1, from: [take_a_string, pass_a_string_on, leave_it]}
    after: [{raise: shipped}, {raise: shipped, who: them}, {raise: shipped, who: foe}]
    reacts:
      - to: i_become_smitten
        if: me.shipped and them.shipped
        once: session
        do: [mark_xp]
      - to: ally_makes_move  # Reading: whomever the listener falls for counts.
        only: smitten
        if: them.shipped
        once: session
        do: [{mark_xp: 1, who: them}]

  # Reading: they borrow as the scene opens, and take the first move on the other's sheet that has an effect.
  the_magic_of_love:
    name: The Magic of Love
    trigger: You are Smitten with another PC.
    text: Either of you can spend a String on the other to have one of the other's playbook moves for a scene.
    reacts:
      - to: scene_starts
        do:
          - each: allies
            do:
              - {may: [borrow_move], pay: [spend_string], if: me.smitten}
              - {may: [borrow_move], pay: [spend_string], if: me.smitten, who: them}

  natures_touch:
    name: Nature's Touch
    trigger: You touch someone and let the living world flow through you.
    text: >-
      Roll Spirit: two picks on 10+, one on 7-9. They can clear a Condition by giving you a String; they can speak with
      wildlife for the scene; they must answer a Figure Out question or mark a Condition.
    target: ally
    chance: 30%
    use_if: them.conditions >= 2 and them.clearable > 0
    roll: spirit
    options:
      soothe: [{may: [clear_condition], pay: [give_string], use_if: me.clearable > 0, who: them}]
      speak_with_wildlife: []
      draw_out_a_truth: [{they_choose: 1, from: [answer, mark_condition]}]
      answer: [{ask: 1, who: them}]
      mark_condition: [mark_condition]
    10+: [{choose: 2, from: [soothe, speak_with_wildlife, draw_out_a_truth]}]
    7-9: [{choose: 1, from: [soothe, speak_with_wildlife, draw_out_a_truth]}]
