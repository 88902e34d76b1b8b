# A flat network on one encounter, with one fixed id for each order: the usual Gymnasium set-up.
ruleset: airship
encounters: airship/duel
actions: seat                  # or joint: a whole turn in one step
policy: mlp
init: scratch
steps: 3e6
ppo: {learning_rate: {linear: [2e-3, 1e-4]}}
