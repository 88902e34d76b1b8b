# One vehicle, typed once. An encounter uses it with:  - {from: THIS_FILE, at: [2, 4]}
# Check it:  vehenv check THIS_FILE --ruleset saga
format: 2
name: Long Haul
size: Colossal                 # stats that are left out come from the stock vehicle of this size
hp: 120
ac: 14
speed: 4
shields: 25
# track: 2                     # with `current_hp` and `current_shields`, if it is still damaged from the last battle
weapons: [laser, laser]        # blaster, laser, heavy laser, battery, or {name: ..., damage: 5d10, range: 3/6, attack: +6}
crew:                          # add a `name` to each; skills are the totals on the character sheet
  - {roles: [pilot, commander], skills: {pilot: +8}}
  - {roles: [copilot, gunner]}
  - {role: gunner, skills: {attack: +7}}
  - {roles: [system operator, chief engineer]}
