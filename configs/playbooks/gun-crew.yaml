# The shortest playbook that fights. Nobody but the pilot and the gunners does anything.
name: gun crew
ruleset: airship
lines:
  - {do: overload, if: [target_hp < 0.25], most: expected_damage}
  - {do: fire, most: expected_damage}
  - {do: move, stance: close, least: distance}
