# About a minute on one core: imitate `drilled`, then improve on it with PPO. `make demo` runs this.
ruleset: airship
encounters: {generate: {count: 300}}
imitation_steps: 250,000
steps: 500,000
evaluation: {times: 3, battles: 300, final_battles: 600}
