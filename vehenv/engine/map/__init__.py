"""The map: distances, lines of fire, paths, moves and stances."""
