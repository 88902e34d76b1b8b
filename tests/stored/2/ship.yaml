# One ship, typed once. An encounter uses it with:  - {from: THIS_FILE, at: [2, 4]}
format: 2
name: Wayfarer
class: War Brigantine          # vehenv list ships
# current_hp: 310              # if it is still damaged from the last battle
hull: [armor, plating]         # armor, plating, shielding
engine: [thrusters]            # thrusters, fins, propulsion
utility: [heavy, standard]     # light, standard, heavy, siege, sensors, boarding tools, support system
crew:                          # add a `name` to each; skills are the totals on the character sheet
  - {role: captain, skills: {persuasion: +6, perception: +4}}
  - {role: pilot, ability: +4, proficiency: +3}
  - {role: gunner, skills: {attack: +7}}
  - {role: gunner}
  - {role: engineer, hp: 38}
  - {role: engineer}
