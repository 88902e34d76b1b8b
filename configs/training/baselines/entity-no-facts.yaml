# The entity network, without the facts that forecast or weigh something.
policy: entity
facts: no
ruleset: airship
encounters: benchmark-1/train
imitation_steps: 200,000
steps: 400,000
seeds: [0, 1, 2]
ppo: {n_envs: 256, n_steps: 32, batch_size: 1024}
evaluation: {times: 1, battles: 200, final_battles: 200}
