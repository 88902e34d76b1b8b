# The last stage of the shipped saga `ace-1`: long runs for the far edge, and the stock chases.
name: ace
ruleset: saga
seed: 3
steps: 2.5e6
init: league-aces/saga.safetensors

# No file of configs/encounters/ is among these, so those test how well it carries over.
encounters:
  - generate: {count: 1100}
  - generate: {count: 300, uneven: yes, homebrew: 0.4, house_rules: 2}
  - generate: {count: 200, uneven: yes, homebrew: 0.4, scattered: yes, width: [44, 64], gap: [36, 60], objectives: escape}
  - generate:
      count: 500
      uneven: yes
      homebrew: 0.4
      scattered: yes
      width: [44, 64]
      gap: [36, 60]
      objectives: escape
      hulls: [speeder, speeder, interceptor, strike_fighter, light_freighter]
  - {encounter: saga/canyon_chase, count: 300}
  - {encounter: saga/asteroid_run, count: 50}
opponents: {drilled: 24, rookie: 1, reckless: 1, cautious: 1, raider: 1}
lookahead: {share: 0.25, orders: 3, rounds: 3}

ppo:
  n_envs: 512
  n_steps: 32
  learning_rate: {linear: [8e-4, 2e-5]}
  ent_coef: {linear: [0.01, 0.002]}

evaluation: {times: 1, battles: 400, final_battles: 4000}
