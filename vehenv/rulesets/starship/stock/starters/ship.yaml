# One vehicle, typed once. An encounter uses it with:  - {from: THIS_FILE, at: [2, 4]}
# Check it:  vehenv check THIS_FILE --ruleset starship
format: 2
name: Night Market
size: Colossal                 # stats that are left out come from the stock vehicle of this size
hp: 360
armor: 8                       # AC is worked out from size, armor and agility, unless you give `ac`
agility: 2                     # the most that the operator adds to AC, or full
shields: 25
hardness: 10
speed: 4
# condition: reeling           # with `current_hp` and `current_shields`, if it is still damaged from the last battle
weapons:                       # stock ids, or {name: ..., damage: 3d12 x2, range: 4/20, attack: +7, type: ion, area: 1}
  - quad laser cannon
  - {base: missile launcher, shots: 4}
crew:                          # add a `name` to each; skills are the totals on the character sheet
  - {role: operator, skills: {pilot: +8}}
  - {role: gunner, skills: {attack: +7}}
  - {role: system operator, skills: {mechanics: +9}}
