name: Finale at the sky palace
about: A villain who can be talked down, and a lieutenant who yields when she does.

party:
  - {name: Ash, stats: {daring: 2, heart: 1}, strings_on: {Bree: 1}}
  - {name: Bree, stats: {grace: 2, spirit: 1}, strings_on: {Cass: 1}}
  - name: Cass
    stats: {heart: 2, wit: 1}
    strings_on: {Regent: 1}
    # She courts the Regent while the others fight, and leans on a String once she holds two.
    actions:
      - {move: influence_with_a_string, target: Regent, if: me.strings >= 2}
      - {move: entice, target: Regent}
      - fight

foes:
  - {name: Lieutenant, threshold: 3, yields_with: Regent}
  - name: Regent
    threshold: 5
    on_condition: [gm_move]
    at:
      2: [reinforce]              # at her second Condition she calls for help
    won_over_by:                  # your estimates of how the story would go
      influence_with_a_string: 0.25
      string_advance: 1
  - {name: Honour guard, threshold: 1, waiting: true, yields_with: Regent}
