name: Four playbooks against a tyrant
about: A Beast, a Devoted, a Scoundrel and a Trickster, as new characters, against a formidable foe.

# A playbook's name is enough: it brings stats, a feature, the starting moves and two picks.
# To choose for yourself, add keys such as `stats: {daring: 1}` or `moves: [Ferocious, Tracker]`.
party:
  - {name: Ash, playbook: beast, strings_on: {Bree: 1}}
  - {name: Bree, playbook: devoted, strings_on: {Cass: 1}}
  - {name: Cass, playbook: scoundrel, strings_on: {Dee: 1}}
  - {name: Dee, playbook: trickster, strings_on: {Ash: 1}}

foes:
  - name: Tyrant
    threshold: 5
    on_condition: [gm_move]

# How often the story allows a move is assumed. The output lists each setting, and you can change any here.
fiction:
  last_stand: 100%    # the Tyrant is the stronger, and Bree fights for her Devotion
