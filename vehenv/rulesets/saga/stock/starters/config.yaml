# A training config. Only `ruleset` is needed; the other values here are the defaults.
# Run it:  vehenv train THIS_FILE
format: 2
ruleset: saga
seed: 0
steps: 1e6                     # or `ship_turns`, which compare across action modes

encounters: {generate: {count: 500}}   # or files and stock ids: [saga/duel, ambush.yaml]
opponents: {drilled: 1}        # agents, with weights
init: drilled                  # imitate it first; or `scratch`, or an agent file to continue from
reward: {win: 1, hull: 0.5}

actions: menu                  # `seat` and `joint` go with `policy: mlp` and one encounter
policy: scorer
crew_policy: shared            # or per_role
algorithm: maskable_ppo
ppo:                           # SB3's keyword arguments
  n_envs: 256
  n_steps: 64
  batch_size: 2048
  learning_rate: {linear: [1.5e-3, 5e-5]}
device: cpu
