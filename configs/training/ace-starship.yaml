# The last stage of the shipped starship `ace`: more runs for the far edge, and the stock one. docs/aces.md has its model card.
name: ace
ruleset: starship
seed: 3
steps: 5e6
init: league-aces/starship.safetensors

# No file of configs/encounters/ is among these, so those test how well it carries over.
encounters:
  - generate: {count: 2000}
  - generate: {count: 300, uneven: yes, homebrew: 0.4, house_rules: 2}
  - generate: {count: 300, uneven: yes, homebrew: 0.4, scattered: yes, width: [24, 62], objectives: escape}
  - {encounter: starship/nebula_run, count: 250}
opponents: drilled
lookahead: {share: 0.25, orders: 3, rounds: 2}

ppo:
  n_envs: 512
  n_steps: 48
  learning_rate: {linear: [8e-4, 2e-5]}
  ent_coef: {linear: [0.008, 0.001]}

evaluation: {times: 1, battles: 400, final_battles: 4000}
