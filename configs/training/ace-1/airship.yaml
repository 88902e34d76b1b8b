# The config that made the shipped airship `ace-1`.
name: ace
ruleset: airship
seed: 2
steps: 20e6
init: ppo-aces/airship.safetensors

# No stock encounter or example is among these, so they test how well it carries over.
encounters:
  - generate: {count: 3000}
  - generate: {count: 1000, uneven: yes, homebrew: 0.4, house_rules: 2}
  - generate: {count: 600, uneven: yes, homebrew: 0.4, scattered: yes, width: [24, 62], objectives: [escape, escape, destroy, survive]}
  - generate: {count: 400, uneven: yes, homebrew: 0.4, width: [20, 62], gap: [4, 50]}
  - generate: {count: 60, uneven: yes, ships: [4, 5, 6]}
opponents: {drilled: 24, rookie: 1, reckless: 1, cautious: 1, raider: 1}
league: {share: 0.25, exploiters: 1, exploiter_share: 0.08, battles: 400}
lookahead: {share: 0.25, orders: 3, rounds: 2}

ppo:
  n_envs: 512
  n_steps: 48
  learning_rate: {linear: [1.2e-3, 2e-5]}
  ent_coef: {linear: [0.012, 0.002]}

evaluation: {times: 3, battles: 800, final_battles: 4000}
