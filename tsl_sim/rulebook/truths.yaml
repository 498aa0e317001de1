# Every playbook prints its own two Truths, but their mechanics are the same in all nine. CC BY-SA 4.0: see NOTICE.md.
moves:
  # Reading: the Truth of the heart is the basic Smitten move, and costs no second String.
  truths_of_heart_and_blade:
    name: Truths of Heart and Blade
    also_called:
      - Smitten Kitten
      - The Bloody Truth
      - Love Is Not My Destiny
      - Inescapable Conclusions
      - My Heart is Not Mine to Give
      - What Will You Fight For?
      - Undeserving
      - Your Wicked Heart
      - Love Conquers All
      - Clear-Hearted Insight
      - To Love and Lose
      - Repartée
      - I Don't Belong
      - Not So Different
      - Why Did I Bring up the Snails?
      - Whispered Secrets
      - A Beautiful Lie
      - I See through You
    trigger: You Figure Out someone in the middle of a physical conflict.
    text: Whatever you roll, ask one more question, from the two on your playbook.
    exclusive: true
    narrative: true
    chance: 75%
    modifies:
      - move: figure_out_a_person
        after: [ask]
