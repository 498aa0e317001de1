# The book's game, in the block that a hack uses to say how it differs. CC BY-SA 4.0: see NOTICE.md.
game:
  stats: [daring, grace, heart, wit, spirit]
  lowest_stat: -1
  highest_stat: 3
  # In written order, each with the moves that it penalises. A PC who must mark one more than these is Defeated.
  conditions:
    angry: [figure_out_a_person]
    frightened: [fight]
    guilty: [emotional_support]
    hopeless: [defy_disaster]
    insecure: [entice]
  penalty: 2
  dice: 2d6
  tiers: [6-, 7-9, 10+]
  string_advance: {at: 4, xp: 2}
  xp_for_a_miss: 1
  xp_per_advance: 5
  xp_per_advance_in_a_one_shot: 3
  highest_threshold: 5
