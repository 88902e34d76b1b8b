name: cautious
notes: Spares its guns, keeps to cover, and flees when it is badly hurt and losing.
ruleset: airship
story: yes
lines:
  - {do: brace}
  - {do: emergency_orders, if: reacting}
  - {do: critical_check, most: stake}

  - {do: command, crew: pilot}
  - {do: command, crew: gunner}

  - {do: repair, most: stake}
  - {do: emergency_repair, if: own_hp < 0.6}
  - {do: boost, crew: gunner}
  - {do: boost, crew: pilot}
  - {do: emergency_repair}

  - {do: evade}
  - {do: take_cover}

  - {do: escape, if: must_escape}
  - {do: move, stance: withdraw, if: [must_survive, own_hp < 0.35, balance < 0.4]}
  - {do: escape, if: [own_hp < 0.35, balance < 0.4]}
  - {do: move, stance: cover, if: [last_move, steps > 0]}
  - {do: move, stance: withdraw, if: [last_move, own_cover == 0]}
  - {do: move, stance: hold, if: last_move}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: close, least: distance}

  - {do: overload, if: [kill_chance > 0.5, not weapon_damaged], most: kill_chance}
  - {do: fire, if: target_is_runner, most: expected_damage}
  - {do: fire, most: threat_removed}
