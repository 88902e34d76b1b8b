# The guild wants its runaway alchemist back in one piece, with his laboratory. His hired guard values her own skin.
name: The Alchemist, Alive
ruleset: airship
map:
  rows: |
    ......................
    ..........~~~.........
    ....!....~~~~~....!!..
    ...!!.....~~~......!..
    ......................
    ..............~~......
    .......~~....~~~~.....
    ......~~~~....~~......
    .......~~.............
    ............!.........
    ...........!!....~~~..
    ................~~~~~.
    .................~~~..
    ......................

players:
  objective: {capture: Alembic}
  ships:
    - {name: Writ of Return, base: war_brigantine, at: [1, 6]}
    - {name: Long Arm, base: escort_frigate, utility: [standard, boarding_tools], at: [2, 9]}

enemies:
  ships:
    - name: Alembic
      base: war_brigantine
      hp: 450
      at: [19, 7]
      abilities:
        - {name: Flask of green fire, uses: 3, range: 5, area: 1, save: 14, damage: 8d6}
    - {name: Paid in Advance, base: escort_frigate, tier: veteran, at: [17, 4], flees_at: 35%}
