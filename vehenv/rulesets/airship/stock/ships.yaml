# AIR-45
scout_skiff:
  class: scout_skiff
  hull: [plating]
  engine: [thrusters]
  utility: [standard]
  crew: [captain, pilot, gunner, engineer]
escort_frigate:
  class: escort_frigate
  hull: [armor]
  engine: [thrusters]
  utility: [standard, light]
  crew: [captain, pilot, gunner, gunner, engineer]
war_brigantine:
  class: war_brigantine
  hull: [armor, plating]
  engine: [fins]
  utility: [heavy, standard]
  crew: [captain, pilot, gunner, gunner, engineer, engineer]
battlecruiser:
  class: battlecruiser
  hull: [plating, shielding]
  engine: [fins, propulsion]
  utility: [siege, heavy]
  crew: [captain, pilot, gunner, gunner, engineer, engineer, engineer]
dreadnought:
  class: dreadnought
  hull: [armor, plating, shielding]
  engine: [fins, propulsion]
  utility: [siege, heavy, heavy]
  crew: [captain, pilot, gunner, gunner, gunner, engineer, engineer, engineer]
sky_fortress:
  class: sky_fortress
  hull: [armor, plating, plating, shielding]
  engine: [fins, propulsion]
  utility: [siege, heavy, heavy, sensors]
  crew: [captain, pilot, gunner, gunner, gunner, engineer, engineer, engineer, engineer]
