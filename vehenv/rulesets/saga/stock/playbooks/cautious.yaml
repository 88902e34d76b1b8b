name: cautious
notes: Feeds the shields, keeps to cover, flies defensively when hurt, and flees when it is crippled and losing.
ruleset: saga
story: yes
lines:
  - {do: avoid_collision}
  - {do: all_out, if: [reacting, must_escape], least: home_after}
  - {do: all_out, if: reacting, least: distance_after}
  - {do: take_role, role: pilot}
  - {do: toggle_shields, if: shields_down}

  - {do: all_out, if: [must_escape, home_after < home_distance, steps > movement_left, hazards == 0], least: home_after}
  - {do: dash, if: must_escape}
  - {do: fight_defensively, if: [damage_in_reach == 0, danger > 0]}
  - {do: fight_defensively, if: [own_track >= 3, not is_gunner]}
  - {do: recharge}
  - {do: recover}
  - {do: reroute, source: engines, to: shields}
  - {do: assist}

  - {do: escape, if: must_escape}
  - {do: move, stance: withdraw, if: [must_survive, own_track >= 4]}
  - {do: escape, if: [own_track >= 4, balance < 0.4]}
  - {do: move, stance: cover, if: [last_move, steps > 0]}
  - {do: move, stance: withdraw, if: [last_move, own_cover == 0]}
  - {do: move, stance: hold, if: last_move}
  - {do: move, stance: close, if: target_is_runner}
  - {do: move, stance: close, least: distance}

  - {do: full_attack, most: threat_cut}
  - {do: attack, most: threat_cut}
  - {do: coordinate, if: [crew_damage > 0, gunners_left == 0], most: crew_damage}
  - {do: analyze, if: gunners_left == 0, least: distance}
