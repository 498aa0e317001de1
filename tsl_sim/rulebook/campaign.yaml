# What a campaign assumes unless its file says otherwise. The book gives none of these frequencies or habits.
campaign:
  end_of_session:
    confessed_love: 0.3
    struck_a_blow: 0.7            # against oppression, or calmed a violent scene
    leapt_into_danger: 0.9
    used_a_safety_practice: 0.5
  act_out: 0.25
  advances: [stat, own_move, stat, own_move, any_move, any_move]
  any_moves: [impressive_swordplay, familiar, ferocious, what_makes_a_home, eerie_companion]
