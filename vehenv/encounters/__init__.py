"""From an encounter as it was typed, or generated, to the record that a battle starts from."""
