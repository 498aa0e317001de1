name: The palace guard
about: Three PCs cut through a mob of minions to reach their captain.

party:
  - {name: Ash, stats: {daring: 2}, strings_on: {Bree: 1}}
  - {name: Bree, stats: {grace: 1, heart: 2}, strings_on: {Cass: 1}}
  - name: Cass
    stats: {grace: 1, heart: 1}
    # Her own habits: she courts the Captain twice as often as she fights.
    actions:
      - {move: entice, target: Captain, weight: 2}
      - {move: fight, weight: 1}

# PCs take on the first foe who is still standing.
foes:
  - {name: Page, threshold: 0}    # falls without a roll
  - {name: First guard, threshold: 1}
  - {name: Second guard, threshold: 1}
  - {name: Third guard, threshold: 1}
  - {name: Captain, threshold: 2, on_condition: [gm_move]}
