# How a Foundry dnd5e vehicle becomes a ship.
abilities: [strength, dexterity, intelligence]
always: {hardness: 0}  # or it would get that of a stock vehicle (STR-120)
no_threshold: in these rules a threshold has another meaning (STR-05), and `hardness` comes off each hit
sizes:
  tiny: {size: medium}
  sm: {size: medium}
  med: {size: medium}
  lg: {size: large}
  huge: {size: huge}
  grg: {size: gargantuan}
