# The last stage of the shipped starship `ace-1`: more runs for the far edge.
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
  - generate:
      count: 200
      ships: [1, 2]
      uneven: yes
      homebrew: 0.4
      gap: [18, 30]
      objectives: escape
      hulls: [light_freighter, light_freighter, corvette, strike_fighter, interceptor]
  # Not nebula_run itself: the freighter loses it 99 times in 100, so it learns to hide and hope for a draw.
  - {encounter: pickets/corvette.yaml, count: 120}
  - {encounter: pickets/patrol.yaml, count: 120}
  # From far back it stops to fight, and never learns what running is worth. So some battles start part of the way.
  - {encounter: pickets/start14.yaml, count: 120}
  - {encounter: pickets/start21.yaml, count: 120}
  - {encounter: pickets/start29.yaml, count: 60}
opponents: drilled
lookahead: {share: 0.25, orders: 3, rounds: 3}

ppo:
  n_envs: 512
  n_steps: 48
  learning_rate: {linear: [8e-4, 2e-5]}
  ent_coef: {linear: [0.008, 0.001]}

evaluation: {times: 1, battles: 400, final_battles: 4000}
