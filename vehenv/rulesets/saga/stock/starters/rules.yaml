# House rules, for `--rules THIS_FILE`. All of them, with their defaults:  vehenv list options --ruleset saga
format: 2
track_recovery: yes
coordination_refires: no
# recharge_dc: 15
# banned: [ram]
# ships:                       # changes to stock ships
#   light_freighter: {shields: 20, weapons: [heavy_laser, laser]}
