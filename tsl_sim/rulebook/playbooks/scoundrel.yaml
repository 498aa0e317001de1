# CC BY-SA 4.0: see ../NOTICE.md. Chances, habits (use_if, prefer), `stats` and `picks` are our assumptions.
playbooks:
  scoundrel:
    name: The Scoundrel
    text: All charm and swordplay, and gone by morning.
    columns:
      - {daring: 1, grace: 1, heart: 0, wit: -1, spirit: 0}
      - {daring: 1, grace: 0, heart: -1, wit: 1, spirit: 0}
    stats: {daring: 2, grace: 2, heart: 0, wit: -1, spirit: 0}
    feature: [living_in_the_moment, heat_of_the_moment, truths_of_heart_and_blade]
    starting: [lust_at_first_sight, shiny_and_new]
    optional:
      - better_to_seek_forgiveness
      - fools_rush_in
      - impressive_swordplay
      - the_main_attraction
      - one_in_every_port
      - rrrip
    picks: [fools_rush_in, impressive_swordplay]

moves:
  living_in_the_moment:
    name: Living in the Moment
    trigger: You chase the next thrill.
    text: A prompt for your story. Its mechanics are in Heat of the Moment.
    exclusive: true
    narrative: true

  heat_of_the_moment:
    name: Heat of the Moment
    trigger: You egg someone on to do what they want to but should not.
    text: >-
      Roll Daring. An NPC does it on 10+, and on 7-9 leaves you an opening or gives you a String. A PC gets XP for doing
      it and a Condition for refusing on 10+, and one of the two, as you choose, on 7-9. Falling for them lifts a 7-9.
    exclusive: true
    target: anyone
    chance: 5%
    roll: daring
    after_dice:
      - may: [{make: smitten}, upgrade]
        if: 7 <= roll.total <= 9 and not me.smitten
        use_if: them.strings == 0
    options:
      leave_an_opening: []
      give_string: [give_string]
      promise_xp: [{they_choose: 1, from: [do_it_for_xp, refuse]}]
      threaten_a_condition: [{they_choose: 1, from: [do_it, refuse_and_mark]}]
      do_it_for_xp: [mark_xp]
      do_it: []
      refuse: []
      refuse_and_mark: [mark_condition]
    prefer: {leave_an_opening: 1, give_string: 1, promise_xp: 1, do_it_for_xp: 1, do_it: 1}
    10+:
      - {they_choose: 1, from: [do_it_for_xp, refuse_and_mark], if: them.is_pc}
    7-9:
      - if: them.is_pc
        then: [{choose: 1, from: [promise_xp, threaten_a_condition]}]
        else: [{they_choose: 1, from: [leave_an_opening, give_string]}]

  # Reading: its String comes on top of the one for becoming Smitten.
  lust_at_first_sight:
    name: Lust at First Sight
    trigger: You become Smitten with someone you hardly know.
    text: They take a String on you, you get over anyone who holds none, and you have +1 forward to impress them.
    exclusive: true
    chance: 60%
    reacts:
      - to: i_become_smitten
        do:
          - give_string
          - {each: everyone, do: [{end_smitten: 1, if: them.strings == 0}]}
          - {forward: 1, against: them}

  # Reading: it works on any tier, and each person is new only once.
  shiny_and_new:
    name: Shiny and New
    trigger: You share intimate Emotional Support, either way, with someone for the first time.
    text: Each of you marks XP or clears a Condition.
    chance: 40%
    tracks:
      no_longer_new: {max: 1}
    options:
      clear_condition: [clear_condition]
      mark_xp: [{mark_xp: 1, once: scene}]
    modifies:
      - move: emotional_support
        if: not them.no_longer_new
        after: [choose, they_choose, {raise: no_longer_new, who: them}]
    reacts:
      - to: they_make_move
        only: emotional_support
        if: not them.no_longer_new
        do: [choose, they_choose, {raise: no_longer_new, who: them}]

  better_to_seek_forgiveness:
    name: Better to Seek Forgiveness
    trigger: You say sorry and put yourself at someone's mercy.
    text: >-
      Roll Daring. A hit tells you their terms. On 10+ you trade Strings, and each clear a Condition if they forgive
      you. On 7-9, meeting the terms lets you either trade Strings or have them clear a Condition.
    target: ally
    chance: 5%
    use_if: them.clearable > 0
    fiction: {is_forgiven: 70%, meets_their_terms: 70%}
    roll: daring
    options:
      they_clear_a_condition: [{clear_condition: 1, who: them}]
      trade_strings: [gain_string, give_string]
    10+:
      - gain_string
      - give_string
      - if: fiction.is_forgiven
        then: [clear_condition, {clear_condition: 1, who: them}]
    7-9:
      - {choose: 1, if: fiction.meets_their_terms}

  fools_rush_in:
    name: Fools Rush In
    trigger: You leap before you look, and land in more trouble than you can handle.
    text: Someone dangerous takes a String on you. You mark XP and have +1 forward to Defy Disaster.
    free: true
    target: anyone
    chance: 15%
    use_if: me.forward < 3
    do: [give_string, {mark_xp: 1, once: scene}, {forward: 1, for: defy_disaster}]

  # Reading: she takes the String on her opponent.
  impressive_swordplay:
    name: Impressive Swordplay
    trigger: You roll 7 or more to Fight.
    text: On top of your picks, you can gain a String on anyone there.
    modifies:
      - move: fight
        7+: [gain_string]

  # Reading: one entrance a scene.
  the_main_attraction:
    name: The Main Attraction
    trigger: You arrive in style.
    text: >-
      Roll Grace: two picks on 10+, one on 7-9. Hold the room's attention, hold one person's, gain a String on anyone
      there, or take +1 forward.
    target: anyone
    chance: 10%
    once: scene
    roll: grace
    options:
      hold_the_room: []
      hold_one_gaze: []
      gain_string: [gain_string]
      forward: [forward]
    prefer: [gain_string, forward]
    10+: [{choose: 2}]
    7-9: [{choose: 1}]

  one_in_every_port:
    name: One in Every Port
    trigger: You come back to a town that you know.
    text: Name an old flame there. If it ended badly, mark XP and hear the local news.
    free: true
    target: self
    chance: 2%
    once: scene
    fiction: {it_ended_badly: 70%}
    do: [{mark_xp: 1, if: fiction.it_ended_badly}]

  rrrip:
    name: Rrrip!
    trigger: A dangerous foe's blow lands, or nearly does, and your clothes get the worst of it.
    text: >-
      Until the scene ends, each 10+ against an NPC can leave an NPC with a crush on you, and a PC who becomes Smitten
      with you marks XP.
    free: true
    chance: 20%
    if: not me.dishevelled
    tracks:
      dishevelled: {max: 1, reset: scene}
    do: [{raise: dishevelled}]
    options:
      spark_a_crush: []
    modifies:
      - if: me.dishevelled and them.is_npc
        10+: [choose]
    reacts:
      - to: they_become_smitten
        if: me.dishevelled and them.is_pc
        once: person_a_scene
        do: [{mark_xp: 1, who: them}]
