"""Files that other programs export: Universal VTT maps, and Foundry scenes and vehicles."""
