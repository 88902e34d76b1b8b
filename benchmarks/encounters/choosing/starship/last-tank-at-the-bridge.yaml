# The party's shot-up hover tank must hold a bridgehead for eight rounds, while more and more of the enemy column arrives.
name: Last Tank at the Bridge
ruleset: starship
scale: personal
map:
  rows: |
    ..............!!!.............
    ...##.........!!!.....~~~.....
    ...##...##....!!!....~~~~~....
    ........##....!!!.....~~~.....
    ............#######...........
    ..~~..........................
    .~~~~.........................
    ..~~........#######.......##..
    ........##....!!!.........##..
    ...##...##....!!!.............
    ...##.........!!!....##.......
    ..............!!!....##.......

players:
  objective: {survive: 8}
  ships:
    - name: Stubborn Mule
      size: gargantuan
      traits: [ground]
      hp: 500
      current_hp: 220
      ac: 15
      hardness: 15
      speed: 3
      weapons: [laser_cannon, medium_blaster]
      crew:
        - {name: Corporal Adeyo, role: operator}
        - {name: Lindqvist, role: gunner, tier: veteran}
        - name: Spanner
          role: system_operator
          abilities:
            - {name: Field weld, uses: 3, heal: 4d10}
      at: [7, 6]

enemies:
  ships:
    - {name: Scout, base: speeder, count: 2, at: [28, 5]}
    - {name: Tank Hunter, base: speeder, weapons: [{base: rocket_launcher, shots: 2}, medium_blaster], at: [29, 2], arrives: 3}
    - {name: Armoured Car, size: huge, traits: [ground], hp: 180, ac: 14, hardness: 10, speed: 4, weapons: [laser_cannon], at: [29, 10], arrives: 5}
