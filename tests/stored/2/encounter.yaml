format: 2
name: Stored encounter
ruleset: airship
options: {orders_timing: reaction, emergency_repair_dice: 2d8}
map:
  rows: |
    ......~~........
    ......~~...#....
    ....!......#....
    ................
designs:
  cutter: {base: scout_skiff, utility: [{name: Harpoon gun, damage: 3d12+4, range: 3/6}]}
players:
  objective: {survive: 6}
  ships: [{from: ship.yaml, current_hp: 310, at: [1, 1]}]
enemies:
  agent: playbook.yaml
  ships: [{name: Raider, base: cutter, tier: veteran, count: 2, at: [14, 2]}]
