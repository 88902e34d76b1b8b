# House rules, for `--rules THIS_FILE`. All of them, with their defaults:  vehenv list options --ruleset starship
format: 2
reeling_effect: disadvantage
heavy_damage: ignores_hardness
# dodge_dc: 12
# banned: [tractor]
# ships:                       # changes to stock ships
#   bomber: {hp: 320, shields: 25}
