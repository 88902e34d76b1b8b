# A mutinous dreadnought drifts toward the city on festival day. All that can meet her is the yacht club.
name: Regatta in Arms
ruleset: airship
map: {size: [28, 28]}

designs:
  yacht: {class: Scout Skiff, hp: 130, engine: [thrusters], utility: [standard], flees_at: 20%}

players:
  home_edge: south
  ships:
    - {name: Commodore's Cup, base: escort_frigate, tier: veteran, at: [14, 24]}
    - {name: Gin Fizz, base: yacht, at: [8, 23]}
    - {name: Dowager, base: yacht, at: [11, 25]}
    - {name: Idle Hour, base: yacht, at: [18, 25]}
    - {name: Trust Fund, base: yacht, tier: green, at: [21, 23]}

enemies:
  home_edge: north
  ships:
    - {name: No Masters, base: dreadnought, hp: 420, at: [14, 4], surrenders_at: 10%}
