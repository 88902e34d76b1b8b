# What a crew station can show, for `observations: station`. A ruleset's own stations.yaml gives each role its topics,
# and adds its own facts to them. A column that is under no topic is about the member's own ship, or is common knowledge.
topics:
  helm: [movement_left, home_distance, nearest_distance, nearest_speed, speed_lead, gauntlet, runner_turns, "edge_*",
    "goal_*", "enemy_goal_*", side_gap, enemy_gap, side_cover, enemy_cover, map,
    "*.ahead", "*.across", "*.distance", "*.in_sight", "*.cover", "ally.speed", "enemy.speed", "*.terrain_cover", "*.home_distance"]
  targets: [damage_now, damage_in_reach, ability_in_reach, danger, "nearest_*", range_lead, enemies, "enemy_*", "enemy.*",
    "own.hardpoint.*"]
  fleet: [allies, "side_*", tempo, lead, balance, "runner_*", "ally.*"]
  systems: [own_hardpoints, "own.hardpoint.*"]
  crew: [own_crew, "own.crew.*"]
# Every station has these, whatever their topic.
everywhere: ["*.active", "*.is_own", "*.is_enemy", "*.arrives_in", "*.is_prompted", "enemy_objective.*", "*.is_deciding"]
