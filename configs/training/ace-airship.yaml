# The config that made the shipped airship `ace`. docs/aces.md has its model card.
name: ace
ruleset: airship
policy: entity
seed: 1
steps: 13e6

# It starts from the weights of `ace-1`, and imitates it with one more idea, which it would be slow to find alone.
init:
  lines: &kiting
    - {do: move, stance: skirt, if: [danger_after == 0, damage_after > 0, speed_lead > 0, not must_escape, not must_reach]}
    - {do: move, stance: skirt, if: [danger_after == 0, last_move, range_lead > 0, speed_lead > 0, not must_escape, not must_reach]}
  then: ace-1
imitation_steps: 600,000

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
  - {drilled: 18, ace-1: 4, rookie: 1, reckless: 1, cautious: 1, raider: 1}
  - {name: kiter, lines: *kiting, then: drilled}
lookahead: {share: 0.12, orders: 3, rounds: 1, crew: learner, order_cost: 0.001}

ppo:
  n_envs: 512
  n_steps: 48
  learning_rate: {linear: [6e-4, 1e-5]}
  ent_coef: {linear: [0.01, 0.002]}

evaluation: {times: 1, battles: 200, final_battles: 1000}
