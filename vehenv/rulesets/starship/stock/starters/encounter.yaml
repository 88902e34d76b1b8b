# An encounter. Only `ruleset` and each side's `ships` are needed; delete whatever you do not want.
# See how it is understood:  vehenv check THIS_FILE
# Watch it played:           vehenv fight THIS_FILE
format: 2
name: Ambush in the debris
ruleset: starship
scale: space                   # or personal: 50-foot squares, with gravity and ground vehicles

# options: {reeling_effect: disadvantage}   # house rules: vehenv list options --ruleset starship

map:                           # or just `map: {size: [32, 32]}`
  rows: |                      # . open   ~ cloud   ! hazard   # obstacle
    ........................
    .....~~~........##......
    ....~~~~~.......###.....
    ...........!!...........
    ...........!!.....~~....
    ....##...........~~~~...
    ........................

players:
  objective: destroy           # or {escape: Night Market}, or {survive: 8}
  ships:
    - name: Night Market
      base: Light Freighter    # vehenv list ships --ruleset starship; any key beside it replaces the stock one
      at: [2, 3]               # [x, y], from 0 at the top left
      traits: [stealth]
      weapons:                 # any weapon of the rules; start it with twin or quad to link it
        - quad laser cannon
        - {base: missile launcher, shots: 4}
        - {name: Salvaged ion gun, damage: 3d12 x2, type: ion, range: 4/20}
      crew:                    # skills are the totals on the character sheet
        - {role: operator, skills: {pilot: +8}}
        - {role: gunner, skills: {attack: +7}}
        - {role: system operator, skills: {mechanics: +9}}
        - droid

enemies:
  agent: ace                   # who crews them: vehenv list agents
  ships:
    - {name: Pirate, base: Interceptor, count: 2, wing: Pirates, tier: regular, at: [21, 3]}   # or green, veteran, elite
