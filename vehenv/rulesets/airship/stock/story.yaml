# What a crew does in pursuit of an objective, besides moving.
name: story
ruleset: airship
lines:
  - {do: redline, if: [must_reach, goal_distance > own_speed]}
  - {do: overload, if: [has_quarry, engineers_left > weapons_damaged, target_is_quarry, not weapon_damaged], most: expected_damage}
  - {do: fire, if: [has_quarry, target_is_quarry], most: expected_damage}
