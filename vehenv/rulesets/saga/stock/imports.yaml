# How a Foundry dnd5e vehicle becomes a ship.
abilities: [strength, dexterity]
sizes:
  tiny: {size: large}
  sm: {size: large}
  med: {size: large}
  lg: {size: large}
  huge: {size: huge}
  grg: {size: gargantuan}
