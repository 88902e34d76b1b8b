name: Line of battle
notes: Two squadrons meet in open sky. One has the heavier flagship, and the other the numbers.
ruleset: airship
map: {size: [40, 24]}

players:
  ships:
    - {name: Sovereign, base: dreadnought, at: [9, 12]}
    - {name: Lance, base: war_brigantine, count: 2, at: [11, 9]}
    - {name: Outrider, base: escort_frigate, at: [11, 15]}

enemies:
  ships:
    - {name: Usurper, base: battlecruiser, at: [30, 12]}
    - {name: Talon, base: war_brigantine, at: [28, 9]}
    - {name: Shrike, base: escort_frigate, count: 3, at: [28, 15]}
    - {name: Gnat, base: scout_skiff, count: 2, tier: green, at: [27, 6]}
