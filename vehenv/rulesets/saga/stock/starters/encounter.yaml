# An encounter. Only `ruleset` and each side's `ships` are needed; delete whatever you do not want.
# See how it is understood:  vehenv check THIS_FILE
# Watch it played:           vehenv fight THIS_FILE
format: 2
name: Ambush in the debris
ruleset: saga
scale: space                   # or character, which allows maximum velocity

# options: {track_recovery: yes}   # house rules: vehenv list options --ruleset saga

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
  objective: destroy           # or {escape: Long Haul}, or {survive: 8}
  ships:
    - name: Long Haul
      base: Light Freighter    # vehenv list ships --ruleset saga; any key beside it replaces the stock one
      at: [2, 3]               # [x, y], from 0 at the top left
      shields: 25
      weapons:                 # blaster, laser, heavy laser, battery
        - laser
        - {name: Belly gun, damage: 5d10, range: 3/6}
      crew:                    # each gunner takes the next weapon; skills are the totals on the character sheet
        - {roles: [pilot, commander], skills: {pilot: +8}, specialist: yes}
        - {roles: [copilot, gunner]}
        - {role: gunner, skills: {attack: +7}, attacks: 2}
        - {roles: [system operator, chief engineer], skills: {use computer: +9}}

enemies:
  agent: ace                   # who crews them: vehenv list agents
  ships:
    - {name: Pirate, base: Interceptor, tier: regular, count: 3, at: [21, 3]}   # green, regular, veteran, elite
