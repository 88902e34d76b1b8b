# The recipe that ablation.py varies: that of the second stage of the saga and starship aces, for airship.
name: recipe
ruleset: airship
policy: entity
seed: 1
init: ace-1
imitation_steps: 60,000

# Plans that pay only over many turns, which rollouts of one round cannot see. It leans to them where orders are close.
anchor:
  story: yes
  lines:
    - {do: escape, if: must_escape}
    - {do: move, stance: skirt, if: [danger_after == 0, damage_after > 0, speed_lead > 0, not must_reach]}
    - {do: move, stance: skirt, if: [danger_after == 0, last_move, range_lead > 0, speed_lead > 0, not must_reach]}
    - {do: move, stance: close, if: [damage_in_reach == 0, danger_after == 0, not last_move, not must_survive], least: distance}
    - {do: move, stance: close, if: [damage_in_reach == 0, range_lead < 0, not last_move, not must_survive], least: distance}
    - {do: move, stance: close, if: [damage_in_reach == 0, round > 5, not last_move, not must_survive], least: distance}

# No stock encounter, example or yardstick encounter is among these, so those test how well it carries over.
encounters:
  - generate: {count: 1000}
  - generate:  # stories and powers
      count: 1600
      even: yes
      uneven: yes
      ships: [1, 1, 2, 2, 3, 4]
      homebrew: 0.4
      stories: [none, none, none, hunt, protect, capture, reach, waves, ambush, motives]
      objectives: [destroy, destroy, escape, survive]
      abilities: 0.25
      creatures: 0.1
      terrain: &skies [open, open, clouds, rocks, storm, reefs]
      width: [16, 60]
      height: [12, 36]
      gap: [4, 30]
  - generate:  # chases
      count: 500
      even: yes
      uneven: yes
      ships: [1, 2, 3]
      homebrew: 0.4
      objectives: escape
      terrain: *skies
      scattered: yes
      width: [24, 64]
      height: [12, 28]
      gap: [8, 60]
  - generate:  # few ships, with room to use their speed and range
      count: 400
      even: yes
      uneven: yes
      ships: [1, 1, 2]
      homebrew: 0.5
      objectives: [destroy, destroy, survive]
      terrain: [open, open, clouds, rocks]
      width: [28, 56]
      height: [24, 48]
      gap: [6, 24]
  - generate: {count: 150, uneven: yes, ships: [1, 2, 3], homebrew: 0.4, house_rules: 2}
  - generate: {count: 50, even: yes, uneven: yes, ships: [2, 5, 6], terrain: *skies}
  - generate:  # slow ships, which can often be outranged
      count: 450
      even: yes
      uneven: yes
      ships: [1, 1, 1, 2]
      hulls: [scout_skiff, escort_frigate, war_brigantine]
      stories: [crippled, crippled, none]
      objectives: destroy
      terrain: [open, open, open, clouds]
      width: [28, 56]
      height: [28, 48]
      gap: [6, 20]

opponents:
  - {drilled: 16, ace-1: 6, ace: 2, rookie: 1, reckless: 1, cautious: 1, raider: 1}
  - name: kiter
    lines:
      - {do: move, stance: skirt, if: [danger_after == 0, damage_after > 0, speed_lead > 0, not must_escape, not must_reach]}
      - {do: move, stance: skirt, if: [danger_after == 0, last_move, range_lead > 0, speed_lead > 0, not must_escape, not must_reach]}
    then: drilled
  - weight: 2
    agent:
      name: sitter
      lines: [{do: move, stance: hold, if: [damage_in_reach == 0, not must_escape, not must_reach]}]
      then: drilled

# Without a cost for time, it is best to wait for an enemy that waits, and so to draw.
reward: {time: 0.006}
lookahead: {share: 0.14, orders: 3, rounds: 1, crew: learner, order_cost: 0.001, anchor_weight: 0.06}

ppo:
  n_envs: 512
  n_steps: 48
  learning_rate: {linear: [5e-4, 1e-5]}
  ent_coef: {linear: [0.01, 0.002]}

evaluation: {times: 1, battles: 2, final_battles: 2}
