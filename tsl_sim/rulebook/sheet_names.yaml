# CC BY-SA 4.0: see NOTICE.md. What character sheets list as moves of their own, by the move that covers them here.
truths_of_heart_and_blade:
  - Smitten Kitten
  - The Bloody Truth
  - Love Is Not My Destiny
  - Inescapable Conclusions
  - My Heart Is Not Mine to Give
  - What Will You Fight For?
  - Undeserving
  - Your Wicked Heart
  - Love Conquers All
  - Clear-Hearted Insight
  - To Love and Lose
  - Repartée
  - I Don't Belong
  - Not So Different
  - Why Did I Bring Up the Snails?
  - Whispered Secrets
  - A Beautiful Lie
  - I See through You
commandments_tradition_convictions: [Commandments, Tradition, Convictions]
too_many_feelings: [Feelings]
