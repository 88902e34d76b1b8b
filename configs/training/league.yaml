# `ace` goes on learning against playbooks, its own past versions, and two exploiters.
ruleset: airship
init: ace
steps: 5e6
opponents: {drilled: 6, reckless: 1, cautious: 1, raider: 1}
league: {share: 0.5, exploiters: 2}
ppo: {n_envs: 1024, n_steps: 32, learning_rate: {linear: [5e-4, 2e-5]}, ent_coef: {linear: [0.005, 0.001]}}
evaluation: {times: 6, battles: 600}
