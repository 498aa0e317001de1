# CC BY-SA 4.0: see ../NOTICE.md. Chances, habits (use_if, prefer), `stats` and `picks` are our assumptions.
playbooks:
  infamous:
    name: The Infamous
    text: Did real harm once, and is trying to be someone else.
    columns:
      - {daring: 1, grace: -1, heart: 0, wit: 0, spirit: 1}
      - {daring: 1, grace: 0, heart: 0, wit: 1, spirit: -1}
    stats: {daring: 2, grace: -1, heart: 0, wit: 0, spirit: 2}
    feature: [what_cannot_be_undone, truths_of_heart_and_blade]
    starting: [wicked_past, make_it_right]
    optional:
      - always_suspect
      - talons_of_the_past
      - they_can_change_too
      - used_to_disappointment
      - what_makes_a_home
      - whos_the_monster
    picks: [talons_of_the_past, whos_the_monster]

moves:
  what_cannot_be_undone:
    name: What Cannot Be Undone
    trigger: You do the thing that you swore never to do again.
    text: You Stagger, and then decide whether the vow still stands.
    exclusive: true
    chance: 2%
    reacts:
      - to: my_turn
        use_if: me.conditions <= 3
        do: [stagger]

  wicked_past:
    name: Wicked Past
    trigger: A villain comes up for the first time, and you say that you have history.
    text: They take a String on you. You get a Figure Out question about them, and +1 forward against them.
    free: true
    chance: 20%
    once: person
    do: [give_string, ask, {forward: 1, against: them}]

  make_it_right:
    name: Make It Right
    trigger: You lay yourself open to someone you once wronged.
    text: >-
      They choose: take a String on you; make you Stagger; mark XP and set you a task; give you +1 forward with them; or
      forgive you, so that you each clear a Condition and this never applies to them again.
    free: true
    target: anyone
    chance: 3%
    if: not them.has_forgiven
    use_if: me.conditions <= 3
    tracks:
      has_forgiven: {max: 1}
    options:  # read from the side of the one who was wronged
      gain_string: [gain_string]
      strike_back: [inflict_stagger]
      set_a_task: [{mark_xp: 1, once: scene, who: target}]  # so that it stays open once the XP is had
      show_the_way: [{forward: 1, who: them, against: me}]
      forgive: [clear_condition, {clear_condition: 1, who: them}, {raise: has_forgiven}]
    prefer: {gain_string: 3, strike_back: 2, set_a_task: 2, show_the_way: 2, forgive: 1}
    do: [they_choose]

  always_suspect:
    name: Always Suspect
    trigger: You let a villain believe that you are still one.
    text: You gain a String on them and an opening, and choose one of three ways in which it tells against you.
    free: true
    chance: 5%
    do: [gain_string]

  talons_of_the_past:
    name: Talons of the Past
    trigger: You gain a String on someone from your old life, or they gain one on you.
    text: Mark XP. The first time with each such person, you both name a secret that you know about the other.
    scene_chance: 30%
    reacts:
      - to: [i_gain_string, they_gain_string]
        once: scene
        do: [mark_xp]

  they_can_change_too:
    name: They Can Change, Too
    trigger: You have a dangerous person at a disadvantage, and let it go.
    text: Put one Figure Out question to them.
    narrative: true
    free: true
    chance: 5%
    do: [ask]

  used_to_disappointment:
    name: Used to Disappointment
    trigger: You count on someone, and say how you expect them to let you down.
    text: >-
      If they do better, they gain a String on you. If you were right, take a String on them or erase one of theirs on
      you. If they do worse, either they mark a Condition or you do.
    free: true
    target: ally
    chance: 5%
    fiction: {they_do_better: 50%, or_else_as_she_expected: 80%}
    options:
      gain_string: [gain_string]
      remove_string: [remove_string]
      inflict_condition: [inflict_condition]
      mark_condition: [mark_condition]
    do:
      - if: fiction.they_do_better
        then: [give_string]
        else:
          - if: fiction.or_else_as_she_expected
            then: [{choose: 1, from: [gain_string, remove_string]}]
            else: [{choose: 1, from: [inflict_condition, mark_condition]}]

  # Reading: it does nothing for her when she is the only PC.
  what_makes_a_home:
    name: What Makes a Home
    trigger: Every other PC in the scene holds a String on you.
    text: Your Conditions cost you 1 on a roll, not 2.
    modifies:
      - if: any(allies, them.strings > 0) and all(allies, them.strings > 0)
        penalty: 1

  whos_the_monster:
    name: Who's the Monster?
    trigger: You show someone up as a hypocrite.
    text: >-
      Roll Daring. On a hit, deal them a Condition, gain a String on an onlooker, or demand that they change: they mark
      XP if they do, and otherwise attack you or mark a Condition. On 10+ you also gain a String on them.
    target: anyone
    chance: 15%
    roll: daring
    options:
      demand_change: [{they_choose: 1, from: [relent, attack, mark_condition]}]
      inflict_condition: [inflict_condition]
      sway_an_onlooker: [{gain_string: 1, on: bystander}]
      relent: [mark_xp]
      attack: []
      mark_condition: [mark_condition]
    prefer: {inflict_condition: 1, relent: 1, attack: 2, mark_condition: 1}
    10+: [gain_string, {choose: 1, from: [demand_change, inflict_condition, sway_an_onlooker]}]
    7-9: [{choose: 1, from: [demand_change, inflict_condition, sway_an_onlooker]}]
