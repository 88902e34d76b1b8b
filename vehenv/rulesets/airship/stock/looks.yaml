# How the table draws it. The page has the drawings of these names.
sky: {any: sky}
silhouettes:
  scout_skiff: skiff
  escort_frigate: airship
  war_brigantine: brigantine
  battlecruiser: galleon
  dreadnought: galleon
  sky_fortress: fortress
