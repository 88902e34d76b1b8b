# Which action mode, and one actor for the crew or one for each role? `vehenv sweep` runs this.
# Each action mode implies its policy: the scorer for `menu`, and an mlp for the others.
name: ablation
ruleset: airship
encounters: airship/duel
init: scratch
ship_turns: 100,000

seeds: [0, 1, 2]
grid:
  actions: [seat, joint, menu]
  crew_policy: [shared, per_role]

# The other keys keep each mode's defaults. A `joint` step is a whole turn, so it has shorter rollouts.
ppo: {batch_size: 512, n_epochs: 4}
evaluation: {times: 10, battles: 600, final_battles: 4000}
