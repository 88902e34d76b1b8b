# STR-116, STR-117
speeder:
  size: large
  hp: 110
  hit_dice: 4
  armor: 2
  agility: full
  shields: 0
  hardness: 0
  strength: +2
  dexterity: +3
  intelligence: +0
  speed: 5
  senses: 10
  grapple: +3
  traits: [ground, open]
  weapons: [medium_blaster, grenade_launcher]
  crew: [operator]
interceptor:
  size: huge
  hp: 200
  hit_dice: 8
  armor: 5
  agility: full
  shields: 0
  hardness: 5
  strength: +4
  dexterity: +4
  intelligence: +2
  speed: 6
  senses: 14
  grapple: +6
  weapons: [twin_laser_cannon]
  crew: [operator]
strike_fighter:
  size: gargantuan
  hp: 230
  hit_dice: 10
  armor: 6
  agility: full
  shields: 20
  hardness: 5
  strength: +6
  dexterity: +4
  intelligence: +2
  speed: 5
  senses: 14
  grapple: +10
  weapons: [quad_laser_cannon, {base: missile_launcher, shots: 1}]
  crew: [operator, droid]
bomber:
  size: gargantuan
  hp: 280
  hit_dice: 12
  armor: 6
  agility: 2
  shields: 20
  hardness: 5
  strength: +7
  dexterity: +2
  intelligence: +2
  speed: 4
  senses: 14
  grapple: +11
  weapons: [laser_cannon, ion_cannon, {base: photon_torpedo, shots: 2}]
  crew: [operator, gunner]
light_freighter:
  size: colossal
  hp: 360
  hit_dice: 16
  armor: 8
  agility: 2
  shields: 25
  hardness: 10
  strength: +8
  dexterity: +3
  intelligence: +1
  speed: 4
  senses: 13
  grapple: +14
  weapons: [quad_laser_cannon, laser_cannon]
  crew: [operator, gunner, system_operator]
corvette:
  size: massive
  hp: 900
  hit_dice: 24
  armor: 12
  agility: 0
  shields: 40
  hardness: 15
  strength: +10
  dexterity: +2
  intelligence: +2
  speed: 3
  senses: 15
  grapple: +18
  weapons: [turboblaster, turboblaster, heavy_laser]
  crew: [operator, gunner, gunner, gunner, system_operator]
frigate:
  size: behemoth
  hp: 1600
  hit_dice: 32
  armor: 14
  agility: 0
  shields: 60
  hardness: 20
  strength: +12
  dexterity: +1
  intelligence: +3
  speed: 2
  senses: 16
  grapple: +22
  weapons: [turbolaser, turbolaser, turboion, quad_laser_cannon, tractor_beam]
  crew: [operator, gunner, gunner, gunner, gunner, system_operator]
cruiser:
  size: leviathan
  hp: 2400
  hit_dice: 48
  armor: 16
  agility: 0
  shields: 80
  hardness: 25
  strength: +15
  dexterity: +0
  intelligence: +4
  speed: 2
  senses: 18
  grapple: +27
  weapons: [twin_turbolaser, twin_turbolaser, twin_turbolaser, turboion, quad_laser_cannon, tractor_beam]
  crew: [operator, gunner, gunner, gunner, gunner, gunner, system_operator, system_operator]
