# How any crew moves in pursuit of an objective. A ruleset's own story.yaml comes first, and says what to fire at.
name: story
lines:
  - {do: move, stance: reach}
  - {do: escape, if: must_escape}
  - {do: move, stance: contact, if: target_is_takeable, least: distance_after}

  # A ship that must last keeps away, and its escorts go for whatever is nearest to it.
  - {do: move, stance: cover, if: [is_charge, must_survive, cover_after > 0, clearance_after > nearest_distance]}
  - {do: move, stance: withdraw, if: [is_charge, must_survive]}
  - {do: move, stance: close, if: [has_quarry, not last_move, target_is_quarry], least: distance}
  - {do: move, stance: close, if: [must_guard, not last_move], least: target_to_charge}
  - {do: move, stance: hold, if: [must_guard, last_move]} # and do not then fall back behind it

  # Nobody falls back while the ship on which the battle turns is getting away.
  - {do: move, stance: close, if: [has_quarry, target_is_quarry, target_is_fleeing], least: distance}

  # A captor stays with its prize, and does not open the range again after firing.
  - {do: move, stance: close, if: [must_capture, target_is_prize], least: distance}

  # A creature has no guns to keep its distance with. It goes for whatever it can hurt most, and stays on it.
  - {do: move, stance: close, if: [is_creature, damage_after > 0], most: damage_after}
  - {do: move, stance: close, if: is_creature, least: distance}
