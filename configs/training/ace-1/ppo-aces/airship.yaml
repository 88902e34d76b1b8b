# PPO alone. This made airship.safetensors, from which the shipped `ace-1` starts.
name: ppo-ace
ruleset: airship
seed: 1
steps: 36e6

encounters:
  - generate: {count: 3000}
  - generate: {count: 500, mirrored: no}
  - generate: {count: 60, ships: [5, 6], mirrored: no}
opponents: {drilled: 24, rookie: 1, reckless: 1, cautious: 1, raider: 1}
init: drilled
imitation_steps: 200,000
reward: {win: 1, hull: 0.5}

# Dice drown out most of what one order does, so fresh samples are worth more than a second epoch, and the critic
# sees too little of where ships stand for a short GAE horizon.
ppo:
  n_envs: 384
  n_steps: 64
  batch_size: 2048
  n_epochs: 1
  learning_rate: {linear: [1.5e-3, 2e-5]}
  ent_coef: {linear: [0.012, 0.001]}
  gae_lambda: 0.95
  policy_kwargs: {net_arch: [64, 32]}

evaluation: {times: 8, battles: 1800, final_battles: 4000}
