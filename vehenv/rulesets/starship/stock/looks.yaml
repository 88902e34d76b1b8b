# How the table draws it. The page has the drawings of these names. A stock ship goes before a size.
sky: {space: stars, personal: plains}
silhouettes:
  speeder: speeder
  interceptor: interceptor
  strike_fighter: fighter
  bomber: bomber
  light_freighter: freighter
  corvette: corvette
  frigate: corvette
  cruiser: cruiser
  medium: speeder
  large: speeder
  huge: interceptor
  gargantuan: fighter
  colossal: freighter
  massive: corvette
  behemoth: cruiser
  leviathan: station
