# An encounter. Only `ruleset` and each side's `ships` are needed; delete whatever you do not want.
# See how it is understood:  vehenv check THIS_FILE
# Watch it played:           vehenv fight THIS_FILE
format: 2
name: Ambush in the clouds
ruleset: airship

# options: {morale: no}        # house rules: vehenv list options
# feet_per_square: 30          # lets you type `speed: 240 ft.` and `range: 120/480 ft.`

map:                           # or just `map: {size: [32, 32]}`
  rows: |                      # . open   ~ cloud   ! hazard   # obstacle
    ........................
    .....~~~........##......
    ....~~~~~.......###.....
    .....~~~................
    ...........!!...........
    ...........!!.....~~....
    ....##...........~~~~...
    ....###...........~~....
    ........................

players:
  objective: destroy           # or {escape: Wayfarer}, or {survive: 8}
  ships:
    - name: Wayfarer
      class: War Brigantine    # a bare hull to fit out; `base` would give a stock ship: vehenv list ships
      at: [2, 4]               # [x, y], from 0 at the top left
      hull: [armor, plating]   # armor, plating, shielding
      engine: [thrusters]      # thrusters, fins, propulsion
      utility:                 # light, standard, heavy, siege, sensors, boarding tools, support system
        - heavy
        - {name: Harpoon gun, damage: 3d12+4, range: 3/6}
      crew:                    # skills are the totals on the character sheet
        - {role: captain, skills: {persuasion: +6}}
        - {role: pilot, ability: +4}
        - {role: gunner, skills: {attack: +7}}
        - {role: gunner}
        - {role: engineer}
        - {role: engineer, tier: green}

enemies:
  agent: ace                   # who crews them: vehenv list agents
  ships:
    - {name: Raider, base: Scout Skiff, tier: regular, count: 2, at: [21, 4]}   # green, regular, veteran, elite
