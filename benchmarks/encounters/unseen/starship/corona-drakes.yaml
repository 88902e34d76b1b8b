# The party is skimming fuel from a red star when a mated pair of drakes rises out of the flares.
name: Corona Drakes
ruleset: starship
map:
  rows: |
    ..........................
    ..........................
    .....~~...................
    ....~~~~.........~~.......
    .....~~.........~~~~......
    .................~~.......
    ..........!...............
    ..........!!..........!...
    ...!.......!.........!!...
    ...!!.....!!.........!....
    ..!!!....!!!!...!...!!!...
    !!!!!!..!!!!!!.!!!.!!!!!.!

designs:
  drake:
    creature: yes
    size: colossal
    hp: 550
    ac: 15
    speed: 6
    weapons:
      - {name: Jaws, damage: 5d10 x2, range: 1, attack: +8}
      - {name: Tail, damage: 4d8 x2, range: 2, attack: +8}
    abilities:
      - {name: Plasma breath, recharge: 6, range: 4, area: 1, save: 15, damage: 8d10 x2}

players:
  ships:
    - {name: Ladle, base: light_freighter, tier: veteran, at: [8, 4]}
    - {name: Parasol, base: strike_fighter, at: [6, 1]}

enemies:
  home_edge: south
  ships:
    - {name: Red Drake, base: drake, at: [23, 9]}
    - {name: Gold Drake, base: drake, hp: 380, at: [14, 10], arrives: 2, flees_without: Red Drake}
