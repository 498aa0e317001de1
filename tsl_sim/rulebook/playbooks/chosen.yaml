# CC BY-SA 4.0: see ../NOTICE.md. Chances, habits (use_if, prefer), `stats` and `picks` are our assumptions.
playbooks:
  chosen:
    name: The Chosen
    text: Marked out for a fate that she may not want.
    columns:
      - {daring: -1, grace: 1, heart: 1, wit: 0, spirit: 0}
      - {daring: 0, grace: 1, heart: 0, wit: 1, spirit: -1}
    stats: {daring: -1, grace: 2, heart: 2, wit: 0, spirit: 0}
    feature: [destiny, truths_of_heart_and_blade]
    starting: [the_fated_day_approaches]
    optional: [dont_you_know_who_i_am, entourage, gossip, guidance_from_above, help_me, know_your_place]
    picks: [entourage, guidance_from_above]

moves:
  # Reading: a ticked Aspect pays nothing more until all four are cleared. We assume two a scene at most.
  destiny:
    name: Destiny
    trigger: You live up to one of your two Heroic or two Tragic Aspects.
    text: Tick it for +1 forward, with 1 XP besides if it is Tragic. The fourth tick clears them all.
    exclusive: true
    free: true
    target: self
    chance: 15%
    use_if: me.aspects_this_scene < 2
    tracks:
      aspects_this_scene: {max: 2, reset: scene}
      heroic_aspects: {max: 2}
      tragic_aspects: {max: 2}
    options:
      heroic_aspect:
        if: me.heroic_aspects < 2
        do: [{raise: heroic_aspects}, forward]
      tragic_aspect:
        if: me.tragic_aspects < 2
        do: [{raise: tragic_aspects}, forward, {mark_xp: 1, once: scene}]
    prefer: {heroic_aspect: 1, tragic_aspect: 1}
    do:
      - {raise: aspects_this_scene}
      - choose
      - if: me.heroic_aspects + me.tragic_aspects == 4
        then: [{set: heroic_aspects, to: 0}, {set: tragic_aspects, to: 0}]

  # Reading: the PC dearest to her is the one with the most Conditions, and the GM does not put it off.
  the_fated_day_approaches:
    name: The Fated Day Approaches
    trigger: You let slip a chance to move toward your Destiny.
    text: Either someone with power over you makes a menacing demand, or the PC you care for most Staggers.
    exclusive: true
    chance: 3%
    options:
      menacing_demand: []
      friend_staggers:
        if: any(allies, not them.out)
        do: [{stagger: 1, who: ally}]
    prefer: {menacing_demand: 3, friend_staggers: 1}
    reacts:
      - to: my_turn
        do: [choose]

  dont_you_know_who_i_am:
    name: Don't You Know Who I Am?
    trigger: You meet someone who knows you by repute.
    text: Roll Heart. On 10+ you decide both of the things that they have heard. On 7-9 the GM decides one of them.
    narrative: true
    target: anyone
    chance: 2%
    roll: heart
    10+: []
    7-9: []

  # Reading: each attendant can be lost once, and the bonus goes with the last of them.
  entourage:
    name: Entourage
    trigger: Your three attendants are with you.
    text: >-
      They add 1 to a basic move that you settle on when you take this. You can escape a Stagger by letting one of
      them die, and the rest then hold a String on you.
    scene_chance: 60%
    chosen_moves: [fight]
    tracks:
      attendants: {start: 3, max: 3}
    modifies:
      - move: chosen_moves
        if: me.attendants > 0
        bonus: 1
    reacts:
      - to: would_stagger
        if: me.attendants > 0
        use_if: me.conditions >= 4
        do: [cancel, {lower: attendants}, {give_string: 1, who: bystander}]

  # Reading: a dangerous informant gets her question on any tier.
  gossip:
    name: Gossip
    trigger: You make inquiries about someone.
    text: >-
      Roll Wit. A hit answers one Figure Out question about them, and 10+ adds a secret and a String on them. A
      dangerous informant learns an answer about you.
    target: anyone
    chance: 3%
    fiction: {dangerous_informant: 30%}
    roll: wit
    10+: [gain_string, ask]
    7-9: [ask]
    after: [{ask: 1, who: bystander, if: fiction.dangerous_informant}]

  guidance_from_above:
    name: Guidance from Above
    trigger: You turn to a superior for instructions.
    text: Doing as you are told earns 1 XP or clears a Condition. Going your own way gives them a String on you.
    free: true
    target: self
    chance: 8%
    options:
      obey_for_xp: [{mark_xp: 1, once: scene}]
      obey_for_comfort: [clear_condition]
      disobey: [{give_string: 1, who: bystander}]
    prefer: {obey_for_xp: 1, obey_for_comfort: 2, disobey: 1}
    do: [choose]

  help_me:
    name: Help Me~~!
    trigger: Another PC Defies Disaster to keep you safe, or you are taken captive.
    text: Your protector marks XP. As a captive you learn one of your captor's aims, gain a String on them and mark XP.
    fiction: {shielded_by_a_friend: 40%, taken_captive: 3%}
    reacts:
      - to: ally_makes_move
        only: defy_disaster
        if: fiction.shielded_by_a_friend
        once: person_a_scene
        do: [{mark_xp: 1, who: them}]
      - to: my_turn
        if: fiction.taken_captive
        do: [gain_string, {mark_xp: 1, once: scene}]

  know_your_place:
    name: Know Your Place!
    trigger: You meet an insult with a crushing reply.
    text: Roll Wit. On a hit they choose to yield, look a fool or come at you. On 10+ you also take +1 forward.
    target: anyone
    chance: 5%
    roll: wit
    options:
      yield: []
      look_a_fool: []
      attack: []
    prefer: {yield: 1, look_a_fool: 1, attack: 1}
    10+: [they_choose, forward]
    7-9: [they_choose]
