name: Rivals at dawn
about: Two PCs Fight each other. Both roll, and they take their picks in turn.

party:
  - name: Ash
    stats: {daring: 2}
    strings_on: {Bree: 1}
    actions: [{move: fight, target: Bree}]
  - name: Bree
    stats: {grace: 1}
    strings_on: {Ash: 3}
    actions: [{move: fight, target: Ash}]

endings:                          # the first that holds is the one that counts
  both_fall: {if: ash.out and bree.out, text: Both fall}
  ash_wins: {if: bree.out, text: Ash is left standing}
  bree_wins: {if: ash.out, text: Bree is left standing}
