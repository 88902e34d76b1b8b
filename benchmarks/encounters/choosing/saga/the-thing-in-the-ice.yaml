# Comet miners have woken a burrower and its young. The party's tug and a company fighter are all that is in range.
name: The Thing in the Ice
ruleset: saga
map:
  rows: |
    ............................
    ...................~~~~~....
    .......#.........~~~####~~..
    ......###.......~~~######~..
    .......#.......~~~..#####~..
    ..............~~~.....###~..
    .............~~~~..######~..
    ..........!...~~~~..####~~..
    .........!!....~~~~~~~~~~...
    ...................~~~......
    ....##..........!...........
    ....##.........!!...........

players:
  ships:
    - name: Icebreaker
      base: light_freighter
      at: [3, 6]
      abilities:
        - {name: Mining charge, uses: 2, range: 4, area: 1, save: 15, damage: 8d6}
    - {name: Company Man, base: strike_fighter, at: [2, 8], flees_at: 30%}

enemies:
  ships:
    - name: Burrower
      creature: yes
      size: colossal
      hp: 400
      ac: 13
      speed: 4
      weapons:
        - {name: Grinding maw, damage: 6d10+5, range: 1, attack: +8}
      abilities:
        - {name: Spit ice, recharge: 5, range: 5, save: 14, damage: 6d10}
      at: [20, 5]
    - name: Hatchling
      creature: yes
      size: large
      count: 2
      hp: 60
      ac: 14
      speed: 6
      weapons:
        - {name: Rasp, damage: 3d8, range: 1, attack: +5, piercing: 10}
      at: [17, 7]
