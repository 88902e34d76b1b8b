# A slow missile boat picks at the party from far away. Their two racing fighters can hurt it only from close in.
name: Knife and Spear
ruleset: starship
map: {size: [56, 20]}

designs:
  pylon_racer:
    base: interceptor
    hp: 280
    speed: 8
    weapons: [{name: Plasma cutter, damage: 6d10 x2, range: 1/3}]

players:
  ships:
    - {name: Switchblade, base: pylon_racer, tier: veteran, at: [8, 7]}
    - {name: Stiletto, base: pylon_racer, at: [8, 13]}

enemies:
  ships:
    - name: Pikeman
      base: light_freighter
      speed: 2
      weapons:
        - {name: Particle lance, damage: 4d10 x2, range: 14/40}
        - {base: missile_launcher, shots: 4}
      at: [40, 10]
