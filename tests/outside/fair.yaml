# Rowboats with nothing broken. A bail heals 2 more than a throw deals, at the same odds: enough to be worth using,
# and too little to keep a boat afloat for long.
ruleset: rowboat
options: {bail_dice: 2d6+2}
