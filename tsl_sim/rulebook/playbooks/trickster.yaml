# CC BY-SA 4.0: see ../NOTICE.md. Chances, habits (use_if, prefer), `stats` and `picks` are our assumptions.
playbooks:
  trickster:
    name: The Trickster
    text: Hides behind schemes and masks, and feels far more than she shows.
    columns:
      - {daring: 1, grace: 0, heart: -1, wit: 1, spirit: 0}
      - {daring: 0, grace: 1, heart: -1, wit: 1, spirit: 0}
    stats: {daring: 0, grace: 2, heart: -1, wit: 2, spirit: 0}
    feature: [too_many_feelings, truths_of_heart_and_blade]
    starting: [ew_feelings, the_mask]
    optional: [center_of_the_web, deft_fingers, devious_scheme, knives_behind_the_mask, play_the_part]
    picks: [center_of_the_web, knives_behind_the_mask]

moves:
  # Reading: an outburst allows one trade, with the first foe, and that trade does not raise Feelings again.
  too_many_feelings:
    name: Too Many Feelings
    trigger: You gain a String, someone gains one on you, or you mark a Condition.
    text: >-
      Feelings rises by 1, as it can when you swoon. It falls by 2 when you open up to someone who matters, and by 1
      for a secret kindness. At 4 it bursts out: you can trade Strings, then it is 0 and you clear a Condition.
    exclusive: true
    fiction: {swoons: 15%, does_a_secret_kindness: 10%, values_their_opinion: 60%}
    tracks:
      feelings:
        start: 1
        max: 4
        at:
          4:
            - each: foe
              do: [{may: [give_string, gain_string], use_if: me.strings == 0}]
            - {set: feelings, to: 0}
            - clear_condition
    reacts:
      - to: [i_gain_string, they_gain_string, i_mark_condition]
        if: me.feelings < 4
        do: [{raise: feelings}]
      - to: scene_starts
        do:
          - {raise: feelings, if: fiction.swoons}
          - {lower: feelings, if: fiction.does_a_secret_kindness}
      - to: they_make_move
        only: emotional_support
        if: picked.open_up and fiction.values_their_opinion
        do: [{lower: feelings, by: 2}]

  # Reading: there is nothing to refuse on a 6-. Whether she refuses is her habit for `open_up`.
  ew_feelings:
    name: Ew, Feelings
    trigger: You brush off someone's Emotional Support.
    text: Feelings rises by 1, but you get one benefit all the same. On their 10+ they still get theirs.
    exclusive: true
    reacts:
      - to: they_make_move
        only: emotional_support
        if: picked.refuse
        do:
          - {raise: feelings}
          - {choose: 1, list: emotional_support, from: [clear_condition, mark_xp, forward, insight]}
          - {they_choose: 1, list: emotional_support, if: roll.total >= 10}

  the_mask:
    name: The Mask
    trigger: You get an NPC to believe a lie about you.
    text: >-
      Roll Wit for two of three story benefits on 10+, or one on 7-9. You can also lie to a PC who Figures You Out, and
      Feelings then rises by 1 when the scene ends.
    target: anyone
    chance: 2%
    if: them.is_npc
    fiction: {lies_to_a_friend: 50%}
    tracks:
      told_a_lie: {max: 1, reset: scene}
    roll: wit
    10+: []
    7-9: []
    reacts:
      - to: they_make_move
        only: figure_out_a_person
        if: fiction.lies_to_a_friend
        do: [{raise: told_a_lie}]
      - to: scene_ends
        if: me.told_a_lie
        do: [{raise: feelings}]

  # Reading: once a scene for each person, so that the bonus does not stack.
  center_of_the_web:
    name: Center of the Web
    trigger: Someone comes to you with a request or a threat.
    text: >-
      Gain a String on them, erase one of theirs on you, ask a Figure Out question, or take +1 ongoing against them for
      the scene.
    free: true
    target: anyone
    chance: 20%
    once: person_a_scene
    options:
      gain_string: [gain_string]
      remove_string: [remove_string]
      ask: [ask]
      ongoing: [{ongoing: 1, against: them}]
    prefer: [ongoing]
    do: [choose]

  deft_fingers:
    name: Deft Fingers
    trigger: You lift something from someone's person.
    text: Roll Grace. Two of three things go your way on 10+, and one on 7-9.
    narrative: true
    target: anyone
    chance: 2%
    roll: grace
    10+: []
    7-9: []

  devious_scheme:
    name: Devious Scheme
    trigger: Others go along with your plan.
    text: Roll Wit. As it unfolds you can spring one of three story twists, twice on 10+ or once on 7-9.
    narrative: true
    target: self
    chance: 2%
    roll: wit
    10+: []
    7-9: []

  knives_behind_the_mask:
    name: Knives behind the Mask
    trigger: Someone reveals a secret of yours to your face.
    text: Hit back and they mark a Condition, or keep it in reserve and gain a String on them.
    free: true
    target: anyone
    chance: 5%
    options:
      hit_back: [inflict_condition]
      keep_it_in_reserve: [gain_string]
    do: [choose]

  play_the_part:
    name: Play the Part
    trigger: You use someone's belongings to pass as them.
    text: Roll Daring. On 10+ everyone is fooled. On 7-9 one person is not, and takes a String on you.
    target: anyone
    chance: 2%
    roll: daring
    10+: []
    7-9: [give_string]
