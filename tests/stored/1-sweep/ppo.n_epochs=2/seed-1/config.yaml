format: 1
name: stored
ruleset: airship
options: {}
side: either
steps: 512
algorithm: maskable_ppo
ppo:
  n_envs: 8
  n_steps: 64
  batch_size: 2048
  n_epochs: 2
  learning_rate:
    linear: [0.0015, 5e-05]
  gamma: 1.0
  gae_lambda: 0.95
  clip_range: 0.2
  clip_range_vf: null
  normalize_advantage: true
  ent_coef:
    linear: [0.01, 0.0]
  vf_coef: 0.5
  max_grad_norm: 0.5
  target_kl: null
  stats_window_size: 100
  verbose: 0
  policy_kwargs:
    net_arch: [4]
actions: seat
policy: mlp
crew_policy: shared
imitation_steps: 512
evaluation: {times: 2, battles: 8, final_battles: 8}
seed: 1
device: cpu
threads: 1
encounters: [airship/duel]
init: drilled
opponents:
  - {agent: drilled, weight: 1.0}
reward: {win: 1.0, hull: 0.5, hardpoints: 0.0, crew: 0.0, time: 0.0}
