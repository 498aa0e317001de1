# Every playbook prints its own two Truths, but their mechanics are the same in all nine. CC BY-SA 4.0: see NOTICE.md.
moves:
  # Reading: the Truth of the heart is the basic Smitten move, and costs no second String.
  truths_of_heart_and_blade:
    name: Truths of Heart and Blade
    trigger: You Figure Out someone in the middle of a physical conflict.
    text: Whatever you roll, ask one more question, from the two on your playbook.
    exclusive: true
    narrative: true
    chance: 75%
    modifies:
      - move: figure_out_a_person
        after: [ask]
