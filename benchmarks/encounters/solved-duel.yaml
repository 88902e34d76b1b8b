# Small enough to solve exactly: nobody moves, and every hit deals a fixed amount.
name: Solved duel
ruleset: airship
round_limit: 3
map: {size: [12, 12]}
options: {morale: no, overload_dice: 20, banned: [move, escape, wait, board, suppress, boost, brace, called_shot, critical_check, emergency_repair]}

designs:
  gunboat:
    class: Escort Frigate
    hp: 80
    ac: 15
    hull: []
    weapons: [{base: standard, damage: 40d1}]
    crew: [gunner, engineer]

players:
  ships: [{name: First, base: gunboat, at: [4, 6]}]
enemies:
  ships: [{name: Second, base: gunboat, at: [7, 6]}]
