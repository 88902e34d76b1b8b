# Made rowboat/stock/ace.safetensors.
name: ace
ruleset: rowboat
steps: 100,000
imitation_steps: 100,000
encounters: {generate: {count: 100}}
ppo: {policy_kwargs: {net_arch: [16, 16]}}
evaluation: {times: 1}
