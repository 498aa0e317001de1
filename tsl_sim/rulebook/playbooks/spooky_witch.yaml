# CC BY-SA 4.0: see ../NOTICE.md. Chances, habits (use_if, prefer), `stats` and `picks` are our assumptions.
playbooks:
  spooky_witch:
    name: The Spooky Witch
    text: Odd, kind, and on good terms with things that others fear.
    columns:
      - {daring: 0, grace: 0, heart: -1, wit: 1, spirit: 1}
      - {daring: -1, grace: 1, heart: 0, wit: 0, spirit: 1}
    stats: {daring: 0, grace: 1, heart: -1, wit: 1, spirit: 2}
    feature: [the_unseen, commune_with_the_unseen, truths_of_heart_and_blade]
    starting: [i_like_snails]
    optional:
      - astral_dance
      - divination
      - dreamwalk
      - eerie_companion
      - friends_in_weird_places
      - talk_nerdy_to_me
      - witchfire
    picks: [eerie_companion, witchfire]

moves:
  the_unseen:
    name: The Unseen
    trigger: You notice the beings that others cannot.
    text: A prompt for your story. Its mechanics are in Commune with the Unseen.
    exclusive: true
    narrative: true

  # The four favours and two mishaps that touch only the story are not told apart here.
  commune_with_the_unseen:
    name: Commune with the Unseen
    trigger: You hold a ritual to reach the Unseen.
    text: >-
      A dangerous one takes a String on you, then roll Spirit. A hit grants two of five favours, one of which is a
      Figure Out question from afar. On 7-9 you also pick one of three mishaps, one of which is a Condition.
    exclusive: true
    target: self
    chance: 3%
    before: [{give_string: 1, who: bystander}]
    roll: spirit
    options:
      question_from_afar: [ask]
      story_favour: []
      second_story_favour: []
      story_mishap: []
      mark_condition: [mark_condition]
    10+:
      - {choose: 2, from: [question_from_afar, story_favour, second_story_favour]}
    7-9:
      - {choose: 2, from: [question_from_afar, story_favour, second_story_favour]}
      - {choose: 1, from: [story_mishap, mark_condition]}

  i_like_snails:
    name: I Like Snails!
    trigger: You Figure Out someone you are Smitten with, and blurt out something odd.
    text: Whatever you roll, each of you gets one more question.
    narrative: true
    modifies:
      - move: figure_out_a_person
        if: me.smitten
        after: [ask, {ask: 1, who: them}]

  astral_dance:
    name: Astral Dance
    trigger: You dance your way from one place to another.
    text: Roll Grace. On 10+ you and a few others arrive. On 7-9 the GM adds one of three hitches.
    narrative: true
    target: self
    chance: 1%
    roll: grace
    10+: []
    7-9: []

  divination:
    name: Divination
    trigger: With time and safety, you read the fortune of someone who is with you.
    text: >-
      Learn something about them and roll Spirit. On a hit they clear a Condition. On 10+ you can lie instead, and gain
      a String on them.
    target: ally
    chance: 5%
    use_if: them.clearable > 0
    roll: spirit
    options:
      tell_the_truth: [{clear_condition: 1, who: them}]
      lie: [gain_string]
    10+: [choose]
    7-9: [{clear_condition: 1, who: them}]

  dreamwalk:
    name: Dreamwalk
    trigger: You enter the dreams of someone asleep, senseless or willing, by touch.
    text: There you can Figure Out or Entice them with Spirit.
    chance: 10%
    modifies:
      - move: [figure_out_a_person, entice]
        roll: spirit

  eerie_companion:
    name: Eerie Companion
    trigger: Your uncanny pet helps, and everyone can see it.
    text: Add 1 to two basic moves that you settle on when you take this.
    scene_chance: 60%
    chosen_moves: [fight, defy_disaster]
    modifies:
      - move: chosen_moves
        bonus: 1

  # Reading: she asks a friend whom she does not yet owe, while there is one.
  friends_in_weird_places:
    name: Friends in Weird Places
    trigger: You ask one of your three strange friends for help.
    text: >-
      They help, take a String on you, and are owed a favour. After a time skip one of them asks for it back: repay it,
      or refuse and mark a Condition.
    free: true
    target: self
    chance: 5%
    fiction: {time_skip: 25%}
    tracks:
      favours_owed: {max: 3}
    do: [{give_string: 1, who: bystander}, {raise: favours_owed}]
    options:
      repay: [{lower: favours_owed}]
      refuse: [mark_condition]
    reacts:
      - to: scene_starts
        if: me.favours_owed > 0 and fiction.time_skip
        do: [choose]

  talk_nerdy_to_me:
    name: Talk Nerdy to Me
    trigger: You Entice.
    text: Wit can stand in for Heart. You are also an expert in a field of your choice.
    modifies:
      - move: entice
        roll: wit

  # The book makes a 6- harsher but gives no number, so that is left to the GM's usual move.
  witchfire:
    name: Witchfire
    trigger: You Fight.
    text: You can roll Spirit, though nobody can miss the display and a 6- goes especially badly.
    modifies:
      - move: fight
        roll: spirit
