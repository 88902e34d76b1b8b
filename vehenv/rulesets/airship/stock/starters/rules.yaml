# House rules, for `--rules THIS_FILE`. All of them, with their defaults:  vehenv list options
format: 2
overload_damaged_weapon: illegal
emergency_repair_dice: 2d8
# evade_dc: 14
# banned: [board]
# ships:                       # changes to stock ships
#   war_brigantine: {hp: 400, utility: [heavy, heavy]}
