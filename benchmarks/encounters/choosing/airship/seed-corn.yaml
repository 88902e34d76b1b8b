# Two barges carry a valley's seed corn, and both must last until the fort's patrol comes in seven rounds.
# The raiders have been paid to burn them, and a second boat comes up from the south.
name: Seed Corn
ruleset: airship
map: {size: [34, 22]}

designs:
  barge: {class: Escort Frigate, hp: 300, ac: 15, speed: 3, hull: [plating], utility: [light], tier: green}

players:
  objective: {protect: [Barleymow, Good Measure], rounds: 7}
  ships:
    - {name: Barleymow, base: barge, at: [9, 10]}
    - {name: Good Measure, base: barge, at: [7, 12]}
    - {name: Sheepdog, base: war_brigantine, tier: veteran, at: [12, 11]}

enemies:
  flees_at: 25%
  ships:
    - {name: Stubble Fire, base: escort_frigate, at: [31, 6]}
    - {name: Crow, base: scout_skiff, at: [32, 9], targets: [Barleymow, Good Measure]}
    - {name: Rook, base: scout_skiff, at: [18, 21], arrives: 3, targets: [Barleymow, Good Measure]}
