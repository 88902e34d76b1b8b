# A monitor with one enormous gun guards an empty lane. The party's fighters have to cross a great deal of nothing.
name: The Long Gun of Tessaly Gap
ruleset: saga
map: {size: [54, 18]}

players:
  ships:
    - {name: Javelin Lead, base: strike_fighter, speed: 6, at: [6, 9]}
    - {name: Javelin, base: strike_fighter, count: 2, speed: 6, at: [4, 7]}

enemies:
  ships:
    - name: Patience
      size: colossal (frigate)
      hp: 200
      ac: 14
      shields: 35
      speed: 1
      weapons:
        - {name: Railgun, damage: 7d10, range: 16/32}
        - {name: Point defence, damage: 4d10, range: 2/4}
      at: [46, 9]
