# The party's ironclad can crush anything that it catches. The duke's two fast sloops carry long guns and thin skins.
name: Ironclad and Greyhounds
ruleset: airship
map: {size: [44, 30]}

designs:
  sloop:
    class: Scout Skiff
    hp: 240
    engine: [thrusters]
    utility:
      - {name: Long nine, damage: 5d10+8, range: 10/20}

players:
  ships:
    - name: Flatiron
      class: Dreadnought
      hp: 350
      ac: 18
      speed: 5
      hull: [plating]
      utility:
        - {name: Smasher, damage: 7d10+10, range: 5/10, count: 2}
        - {name: Bow chaser, damage: 4d10+5, range: 8/16}
      at: [15, 15]

enemies:
  ships:
    - {name: Courser, base: sloop, tier: veteran, at: [34, 9]}
    - {name: Gazehound, base: sloop, tier: veteran, at: [34, 21]}
