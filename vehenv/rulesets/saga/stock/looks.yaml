# How the table draws it. The page has the drawings of these names. A stock ship goes before a size.
sky: {space: nebula, character: plains}
silhouettes:
  speeder: speeder
  interceptor: interceptor
  strike_fighter: fighter
  light_freighter: freighter
  corvette: corvette
  cruiser: cruiser
  large: speeder
  huge: interceptor
  gargantuan: fighter
  colossal: freighter
  colossal_frigate: corvette
  colossal_cruiser: cruiser
  colossal_station: station
