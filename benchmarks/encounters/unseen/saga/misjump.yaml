# A bad jump drops the party's scorched cruiser into a picket line. The drive needs eight rounds to cool.
name: Misjump
ruleset: saga
map: {size: [30, 30]}

players:
  surprised: yes
  objective: {survive: 8}
  ships:
    - name: Errant
      base: cruiser
      current_hp: 120
      current_shields: 45
      track: 2
      weapons: [battery, heavy_laser]
      crew:
        - pilot
        - {name: Captain Iyer, role: commander, tier: veteran}
        - name: Chief Bellamy
          role: chief_engineer
          abilities:
            - {name: Damage control party, uses: 2, heal: 4d10}
        - {name: Ensign Sorrel, role: system_operator, skills: {use computer: +10}}
        - {role: gunner, count: 2}
      at: [14, 15]

enemies:
  ships:
    - {name: Tripwire, base: corvette, at: [26, 6]}
    - {name: Sentry, base: strike_fighter, count: 2, at: [24, 27]}
    - {name: Ready Five, base: strike_fighter, weapons: [heavy_laser], at: [0, 8], arrives: 3}
