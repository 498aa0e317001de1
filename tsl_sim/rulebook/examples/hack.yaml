name: Tides and Tethers
about: A small hack about sky pirates, with its own words, four Conditions, quicker bonds and a house rule.

game:
  rename: {daring: nerve, spirit: faith, fight: cross blades, string: tether}
  conditions:
    reckless: [figure_out_a_person]
    shaken: [cross blades]
    ashamed: [emotional_support, entice]
    adrift: {penalises: all, penalty: 1}
  string_advance: {at: 3, xp: 1}
  everyone: [fair_wind]

moves:
  fair_wind:
    name: Fair Wind
    trigger: You roll doubles.
    modifies:
      - after_dice: [{upgrade: 1, if: roll.doubles}]
