# What a crew does in pursuit of an objective, besides moving.
name: story
ruleset: starship
lines:
  - {do: leave, if: must_reach}
  - {do: break_free, if: [must_reach, goal_distance > 1]}
  - {do: disengage, if: [must_reach, goal_distance > 1]}
  - {do: dash, if: [must_reach, goal_distance > movement_left, is_operator, chance > 0.5, damage_now == 0]}
  - {do: tractor, if: [must_capture, target_is_prize]}
  - {do: fire, if: [has_quarry, target_is_quarry, chance > 0.4, expected_damage > 1], most: progress}
  - {do: fire_area, if: [has_quarry, target_is_quarry, ally_damage == 0, self_damage == 0, expected_damage > 1], most: progress}
  - {do: fire, if: [has_quarry, target_is_quarry, expected_damage > 1], most: progress}
