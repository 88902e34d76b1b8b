# How any crew spends its abilities. The last line alone serves a playbook whose own `use` line names no ability.
name: abilities
lines:
  - {do: use, if: [use_gain > 0.5, not natural_attack], most: use_gain}
  - {do: wait, if: ability_in_reach > 0} # and so keep the action until the ship has closed
  - {do: use, if: natural_attack, most: use_gain}
