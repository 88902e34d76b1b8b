# What a crew does in pursuit of an objective, besides moving.
name: story
ruleset: saga
lines:
  - {do: dash, if: [must_reach, goal_distance > movement_left]}
  - {do: increase_speed, if: [must_reach, goal_distance > own_speed, chance > 0.5]}
  - {do: pass, if: [must_reach, goal_distance > 1, bonus_seat]} # and so no full stop
  - {do: full_attack, if: [has_quarry, target_is_quarry], most: progress}
  - {do: attack, if: [has_quarry, target_is_quarry], most: progress}
