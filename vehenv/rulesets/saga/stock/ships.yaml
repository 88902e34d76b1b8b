# SAG-65
speeder:
  size: large
  hp: 60
  ac: 14
  shields: 0
  strength: +3
  dexterity: +3
  speed: 6
  max_velocity: 36
  weapons: [blaster]
  crew:
    - roles: [pilot, gunner]
interceptor:
  size: huge
  hp: 90
  ac: 16
  shields: 0
  strength: +6
  dexterity: +4
  speed: 6
  max_velocity: 36
  weapons: [laser]
  crew:
    - roles: [pilot, commander, gunner]
strike_fighter:
  size: gargantuan
  hp: 100
  ac: 15
  shields: 15
  strength: +8
  dexterity: +3
  speed: 5
  max_velocity: 30
  weapons: [laser]
  crew:
    - roles: [pilot, commander, gunner]
    - roles: [copilot, system_operator, chief_engineer]
light_freighter:
  size: colossal
  hp: 120
  ac: 14
  shields: 25
  strength: +10
  dexterity: +1
  speed: 4
  max_velocity: 24
  weapons: [laser, laser]
  crew:
    - roles: [pilot, commander]
    - roles: [copilot, gunner]
    - roles: [gunner]
    - roles: [system_operator, chief_engineer]
corvette:
  size: colossal_frigate
  hp: 180
  ac: 14
  shields: 40
  strength: +15
  dexterity: +1
  speed: 3
  max_velocity: 18
  weapons: [heavy_laser, heavy_laser, laser]
  crew: [pilot, copilot, commander, system_operator, chief_engineer, gunner, gunner, gunner]
cruiser:
  size: colossal_cruiser
  hp: 260
  ac: 13
  shields: 60
  strength: +20
  dexterity: +0
  speed: 2
  max_velocity: 12
  weapons: [battery, battery, battery, heavy_laser]
  crew: [pilot, copilot, commander, system_operator, chief_engineer, gunner, gunner, gunner, gunner, other_crew]
