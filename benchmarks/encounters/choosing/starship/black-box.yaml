# The party needs three rounds beside a dead liner to pull its flight recorder. Those who killed it are hiding in the dust.
name: Black Box
ruleset: starship
map:
  rows: |
    ............................
    ...............~~~~.........
    ..............~~~~~~........
    ......#........~~~~.........
    .....##.....................
    ....................!.####..
    ..........!...........#####.
    ..........!!........!.####..
    ............................
    ................~~~.........
    ......~~.......~~~~~........
    .....~~~~.......~~~.........
    ......~~....................

players:
  objective: {reach: [21, 6], ship: Loss Adjuster, rounds: 3}
  ships:
    - {name: Loss Adjuster, base: light_freighter, hp: 400, at: [1, 6]}
    - name: Second Opinion
      base: strike_fighter
      at: [2, 8]
      crew:
        - name: Imre Vash
          role: operator
          abilities:
            - {name: Deadeye, cost: free, uses: 2, effect: advantage}
        - droid

enemies:
  ships:
    - {name: No Witness, base: bomber, traits: [stealth], hidden: yes, at: [17, 2], targets: [Loss Adjuster]}
    - {name: Loose End, base: interceptor, hidden: yes, at: [17, 10]}
    - {name: Afterthought, base: interceptor, at: [27, 11], arrives: 4, flees_without: No Witness}
