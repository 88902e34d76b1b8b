"""Vehicles on the map: steps, wings, hiding, dogfights, collisions, rams, tractor beams and lost control."""
