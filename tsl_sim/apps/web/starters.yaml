# What a new piece of work holds.
scene:
  name: My scene
  text: |
    party:
      - {name: Ash, playbook: beast, strings_on: {Bree: 1}}
      - {name: Bree, playbook: devoted, strings_on: {Cass: 1}}
      - {name: Cass, playbook: scoundrel, strings_on: {Ash: 1}}
    foes:
      - {name: The Countess, threshold: 2}
move:
  name: My move
  text: |
    Steal a Kiss

    When you steal a kiss in the middle of a duel, roll +Daring.
    On a 10+, take a String on them and they mark a Condition.
    On a 7-9, you each take a String on the other.
hack:
  name: My game
  text: |
    game:
      string_advance: {at: 3}
dice:
  name: My rolls
  text: |
    2d6+1
    2d6+1 with advantage
