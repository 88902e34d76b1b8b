# How a Foundry dnd5e vehicle becomes a ship. Its class is the first that has room for its weapons (AIR-46).
most_weapons: 4  # a Sky Fortress's utility slots
