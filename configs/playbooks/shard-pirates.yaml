# One playbook for a mixed fleet: the skiffs of shard-reach.yaml harry and run, while the corsair goes for the kill.
name: shard pirates
ruleset: airship
lines:
  - {do: brace}
  - {do: critical_check, most: stake}
  - {do: command, crew: gunner}
  - {do: repair, most: stake}
  - {do: boost, crew: gunner}
  - {do: evade}

  - {own: Raider, do: escape, if: own_hp < 30%}
  - {own: Raider, do: move, stance: withdraw, if: last_move}
  - {own: Raider, do: suppress, odds: 0.3}

  - {own: corsair, do: overload, weapon: Harpoon gun, if: not weapon_damaged}

  - {do: move, stance: close, least: distance}
  - {do: fire, most: expected_damage}
