# The config that made the shipped `ace`.
name: ace
ruleset: airship
seed: 1
steps: 30e6

encounters:
  - generate: {count: 3000}
  - generate: {count: 1500, mirrored: no}
  - generate: {count: 150, ships: [5, 6], mirrored: no}
opponents: {drilled: 12, rookie: 1, reckless: 1, cautious: 1, raider: 1}
init: drilled
imitation_steps: 400,000
reward: {win: 1, hull: 0.5}

ppo:
  n_envs: 512
  n_steps: 64
  batch_size: 4096
  n_epochs: 2
  learning_rate: {linear: [7e-4, 2e-5]}
  ent_coef: {linear: [0.003, 0]}
  gae_lambda: 0.9
  policy_kwargs: {net_arch: [64, 32]}

evaluation: {times: 15, battles: 1200, final_battles: 2000}
