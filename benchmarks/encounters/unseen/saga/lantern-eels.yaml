# The lights in the nebula are not a distress beacon. Three eels that feed on shields close on the party's survey ship.
name: Lantern Eels
ruleset: saga
map:
  rows: |
    ....~~~~~.........~~~~~~...
    ..~~~~~~~~~......~~~~~~~~..
    ...~~~~~~..........~~!~~~..
    ....................~~~~...
    ...........................
    ............~~.............
    ...........~~~~............
    ............~~.........~~..
    ......................~~~~.
    ..~~~................~~!~~~
    .~~!~~~...............~~~~.
    ~~~~~~~~~......~~~~........
    .~~~~~~......~~~~~~~~......
    ...~~.........~~~~~~.......

designs:
  eel:
    creature: yes
    size: gargantuan
    hp: 110
    ac: 14
    speed: 5
    flees_at: 20%
    weapons:
      - {name: Draining bite, damage: 4d10, range: 1, attack: +6, piercing: 20}
    abilities:
      - {name: Dazzle, cost: bonus_action, recharge: 6, target: enemy, range: 4, save: 13, effect: disadvantage, rounds: 1}

players:
  ships:
    - {name: Theodolite, base: corvette, shields: 35, at: [12, 6]}

enemies:
  home_edge: east
  ships:
    - {name: Green Eel, base: eel, at: [23, 1]}
    - {name: Amber Eel, base: eel, at: [25, 10]}
    - {name: Pale Eel, base: eel, at: [1, 11], arrives: 2}
