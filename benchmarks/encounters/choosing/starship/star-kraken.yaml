# Something has been eating the ships that stop at this buoy. The party has brought a psychic and a great many missiles.
name: Star Kraken
ruleset: starship
map:
  rows: |
    .......................
    ....!.........##.......
    ...!!#........#!.......
    ....!..................
    ..................~~~..
    .........!.......~~~~~.
    ........#!......~~~~~~.
    .................~~~~~.
    ..................~~~..
    ...##.......!!.........
    ...#!.......!#.........
    .......................

players:
  ships:
    - name: Calamari Special
      base: light_freighter
      weapons: [quad_laser_cannon, {base: missile_launcher, shots: 4}]
      crew:
        - {name: Juno Prakash, role: operator, tier: veteran}
        - {name: Holt, role: gunner, abilities: [action_surge]}
        - {name: Tinker, role: system_operator}
        - name: The Oracle
          role: passenger
          abilities:
            - {name: Mind spike, uses: 3, range: 6, save: 15, damage: 8d8}
            - {name: Foresight, uses: 2, target: ally, range: 6, effect: {against: disadvantage}, rounds: 1}
      at: [3, 6]
    - {name: Live Bait, base: interceptor, at: [6, 4]}

enemies:
  ships:
    - name: Kraken
      creature: yes
      size: massive
      hp: 680
      ac: 13
      speed: 4
      weapons:
        - {name: Beak, damage: 8d10 x2, range: 1, attack: +8}
        - {name: Arm, damage: 5d10 x2, range: 3, attack: +8, count: 2}
      abilities:
        - {name: Ink, cost: bonus_action, recharge: 6, effect: {against: disadvantage}}
      at: [19, 6]
