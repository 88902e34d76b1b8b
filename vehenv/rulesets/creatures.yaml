# COM-65. They serve in every ruleset, so their lengths are in squares.
swarm:
  creature: yes
  notes: A cloud of small fliers, which fights as one.
  size: large
  tier: green
  hp: 60
  ac: 15
  speed: 8
  attacks: 3
  weapons:
    - {name: Beaks and claws, damage: 3d6+2, range: 1, attack: +5, piercing: 10}
wyvern:
  creature: yes
  size: large
  hp: 140
  ac: 14
  speed: 7
  flees_at: 20%
  weapons:
    - {name: Bite, damage: 4d8+4, range: 1, attack: +7}
    - {name: Sting, damage: 2d8+4 plus 6d6, range: 1, attack: +7}
roc:
  creature: yes
  size: gargantuan
  tier: veteran
  hp: 280
  ac: 15
  speed: 8
  weapons:
    - {name: Beak, damage: 6d8+9, range: 1, attack: +11}
    - {name: Talons, damage: 6d6+9, range: 1, attack: +11}
  abilities:
    - {name: Downdraught, recharge: 5, range: 2, save: 16, damage: 4d10, effect: disadvantage, rounds: 1}
dragon:
  creature: yes
  size: huge
  tier: elite
  hp: 360
  ac: 18
  speed: 7
  flees_at: 25%
  weapons:
    - {name: Bite, damage: 4d10+6, range: 1, attack: +11}
    - {name: Claw, damage: 4d6+6, range: 1, attack: +11, count: 2}
  abilities:
    - {name: Fire Breath, recharge: 5, range: 3, area: 1, save: 18, damage: 14d6}
leviathan:
  creature: yes
  size: colossal
  tier: veteran
  hp: 700
  ac: 14
  speed: 4
  damage_threshold: 12
  weapons:
    - {name: Maw, damage: 8d10+8, range: 1, attack: +10}
    - {name: Tendril, damage: 5d8+8, range: 3, attack: +10, count: 2}
  abilities:
    - {name: Knit flesh, cost: bonus_action, uses: 2, heal: 6d10}
