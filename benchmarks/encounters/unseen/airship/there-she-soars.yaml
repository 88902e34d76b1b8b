# Two whalers have put an iron in an old bull sky-whale. The razor-gulls that live on its back join in.
name: There She Soars
ruleset: airship
map: {size: [30, 24]}

designs:
  whaler:
    class: Escort Frigate
    hull: [plating]
    engine: [fins]
    utility:
      - {name: Harpoon cannon, damage: 6d10+8, range: 4/8}
      - light

players:
  objective: {destroy: Old Scarback}
  ships:
    - {name: Try-Pot, base: whaler, tier: veteran, at: [7, 9]}
    - {name: Widow's Share, base: whaler, at: [6, 15]}

enemies:
  ships:
    - name: Old Scarback
      creature: yes
      at: [22, 12]
      hp: 700
      ac: 13
      speed: 6
      weapons:
        - {name: Ram, damage: 7d10+8, range: 1, attack: +9}
        - {name: Flukes, damage: 5d10+6, range: 2, attack: +9}
      abilities:
        - {name: Thunder song, recharge: 6, range: 6, area: 1, save: 15, damage: 8d8}
    - {name: Razor-gulls, base: swarm, count: 2, at: [20, 10], flees_without: Old Scarback}
