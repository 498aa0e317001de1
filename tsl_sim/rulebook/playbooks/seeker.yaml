# CC BY-SA 4.0: see ../NOTICE.md. Chances, habits (use_if, prefer), `stats` and `picks` are our assumptions.
playbooks:
  seeker:
    name: The Seeker
    text: Raised under strict rules, and finding out which ones she believes.
    columns:
      - {daring: 1, grace: 0, heart: -1, wit: 1, spirit: 0}
      - {daring: 0, grace: 1, heart: 0, wit: -1, spirit: 1}
    stats: {daring: 0, grace: 2, heart: 1, wit: -1, spirit: 1}
    feature: [commandments_tradition_convictions, truths_of_heart_and_blade]
    starting: [people_are_people]
    optional: [hear_me, it_wasnt_all_bad, listen_and_learn, proper_courtship, silly_tourist, stiff_upper_lip]
    picks: [listen_and_learn, stiff_upper_lip]

moves:
  # Reading: +1 forward costs 1 Tradition, and she has six Commandments to renounce.
  commandments_tradition_convictions:
    name: Commandments, Tradition, Convictions
    trigger: You keep or break a Commandment, or stand by a Conviction.
    text: >-
      Keeping a Commandment at a cost earns Tradition, which buys +1 forward to follow one or to Call on a Toxic Power.
      Breaking one at Tradition 4 costs a Condition. Renouncing one earns XP and a Conviction. Standing by a Conviction
      costs 1 Tradition, and you gain a String on a witness who approves or mark a Condition if they do not.
    exclusive: true
    fiction:
      keeps_a_commandment: 25%
      breaks_a_commandment: 4%
      renounces_a_commandment: 25%
      stands_by_a_conviction: 15%
      witness_approves: 70%
      roll_follows_a_commandment: 20%
    tracks:
      tradition: {start: 1, max: 4}
      convictions: {max: 6}
    modifies:
      - if: me.tradition > 0 and fiction.roll_follows_a_commandment
        before: [{may: [forward], pay: [{lower: tradition}]}]
      - move: call_on_a_toxic_power
        before: [{may: [forward], pay: [{lower: tradition}]}]
    reacts:
      - to: scene_starts
        if: me.convictions > 0 and fiction.stands_by_a_conviction
        use_if: me.conditions < 5
        do:
          - {lower: tradition}
          - {if: fiction.witness_approves, then: [gain_string], else: [mark_condition]}
      - to: scene_starts
        if: fiction.keeps_a_commandment
        do: [{raise: tradition}]
      - to: my_turn  # at other times, breaking one has no price
        if: (me.tradition == 4 or me.composure) and fiction.breaks_a_commandment
        use_if: me.conditions <= 3
        do:
          - {mark_condition: 1, if: me.tradition == 4}
          - {lower: composure}  # ends Stiff Upper Lip
      - to: session_ends
        if: me.convictions < 6 and fiction.renounces_a_commandment
        use_if: me.conditions < 5
        do: [{mark_condition: 1, if: me.tradition == 4}, mark_xp, {raise: convictions}]

  people_are_people:
    name: People Are People
    trigger: You talk about the place that you come from.
    text: "Roll Heart: two picks on 10+, one on 7-9. Take +1 forward, clear a Condition, gain a String on a listener."
    target: anyone
    chance: 30%
    use_if: me.conditions >= 3 and me.clearable > 0
    roll: heart
    options:
      forward: [forward]
      clear_condition: [clear_condition]
      gain_string: [gain_string]
    prefer: [clear_condition, forward]
    10+: [{choose: 2}]
    7-9: [{choose: 1}]

  hear_me:
    name: Hear Me!
    trigger: You declare a Conviction to people who oppose it.
    text: Roll Daring, and ask two of this move's three questions on 10+ or one on 7-9.
    narrative: true
    target: anyone
    chance: 2%
    roll: daring
    10+: [{ask: 2}]
    7-9: [ask]

  it_wasnt_all_bad:
    name: It Wasn't All Bad
    trigger: You tell a story of home to someone who sees it from outside.
    text: >-
      Roll Spirit. On a hit you gain a String on them and learn something of their past. On 10+ you or a companion also
      have +1 forward with them.
    target: anyone
    chance: 4%
    roll: spirit
    options:
      forward_for_you: [{forward: 1, against: them}]
      forward_for_a_companion: [{forward: 1, against: them, who: ally}]
    10+: [gain_string, choose]
    7-9: [gain_string]

  listen_and_learn:
    name: Listen and Learn
    trigger: In a strange place you ask for advice, and take it.
    text: Take +1 forward and clear a Condition. If the advice turns out badly, mark XP.
    free: true
    target: self
    chance: 10%
    fiction: {advice_goes_badly: 30%}
    do: [forward, clear_condition, {mark_xp: 1, once: scene, if: fiction.advice_goes_badly}]

  # Reading: protecting each other is Defying Disaster, and the forward is never lost to a broken Commandment. The
  # partner has no Commandments, so her Tradition is +1 forward to Call on a Toxic Power. One courtship a scene.
  proper_courtship:
    name: Proper Courtship
    trigger: You court someone you are Smitten with in the manner of your people.
    text: >-
      If they answer as custom asks, you each have +1 forward to protect the other, and they have 1 Tradition to spend.
      If it goes over their head, an onlooker who understood takes a String on you.
    exclusive: true
    free: true
    target: self
    chance: 10%
    once: scene
    if: any(everyone, me.smitten)
    fiction: {answers_properly: 50%}
    do:
      - each: everyone
        do:
          - if: me.smitten
            then:
              - if: fiction.answers_properly
                then:
                  - {forward: 1, for: defy_disaster}
                  - {forward: 1, for: defy_disaster, who: them}
                  - {forward: 1, for: call_on_a_toxic_power, who: them}
                else: [{give_string: 1, who: bystander}]

  silly_tourist:
    name: Silly Tourist
    trigger: You play the clueless foreigner as you Figure Out a Person or Defy Disaster.
    text: Whatever you roll, ask one of this move's three questions as well.
    narrative: true
    chance: 30%
    modifies:
      - move: [figure_out_a_person, defy_disaster]
        after: [ask]

  stiff_upper_lip:
    name: Stiff Upper Lip
    trigger: You spend 1 Tradition to keep your feelings down.
    text: Conditions cost you nothing on rolls until the scene ends or you break a Commandment. Then you mark one.
    exclusive: true
    free: true
    target: self
    if: me.tradition > 0 and not me.composure
    use_if: (me.frightened or me.conditions >= 2) and me.conditions <= 3
    tracks:
      composure: {max: 1, at: {0: [mark_condition]}}
    do: [{lower: tradition}, {raise: composure}]
    modifies:
      - if: me.composure
        penalty: 0
    reacts:
      - to: scene_ends
        if: me.composure
        do: [{lower: composure}]
