"""A crew learns on the PettingZoo env: an actor for each member, and one critic that reads `state()`.

`python examples/cooperative_crew.py [BATTLES]` prints the crew's mean result as it goes, from -1 to 1.
"""

import sys
from collections import defaultdict
from typing import Any

import torch
from torch import nn

import vehenv

BATTLES_AT_ONCE, LAMBDA = 4, 0.9

torch.manual_seed(0)
torch.set_num_threads(1)
env = vehenv.aec_env("airship/duel", opponent="random")  # an untrained crew must win sometimes, to learn from it
columns, actions = len(env.observation_names), len(env.action_names)
actors = nn.ModuleDict({agent: nn.Linear(columns, actions) for agent in env.possible_agents})
critic = nn.Sequential(nn.Linear(len(env.state_names), 64), nn.Tanh(), nn.Linear(64, 1))
optimiser = torch.optim.Adam(actors.parameters(), lr=1e-2)
optimiser.add_param_group({"params": critic.parameters(), "lr": 2e-3})


def policy(agent: str, observation: torch.Tensor, mask: torch.Tensor) -> Any:
    return torch.distributions.Categorical(
        logits=actors[agent](observation).masked_fill(mask == 0, -1e9), validate_args=False
    )


def play(seed: int) -> float:
    """Play a battle, add its gradients, and return its result."""
    env.reset(seed=seed)
    decisions, states, rewards = defaultdict(list), list[torch.Tensor](), []
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            break
        observation, mask = torch.tensor(seen["observation"]), torch.tensor(seen["action_mask"])
        with torch.no_grad():
            action = policy(agent, observation, mask).sample()
        decisions[agent].append((observation, mask, action, torch.tensor(len(states))))
        states.append(torch.tensor(env.state()))
        env.step(int(action))
        rewards.append(env.rewards[agent])  # the whole crew shares it

    values = critic(torch.stack(states))[:, 0]
    ahead, returns = [*values.tolist()[1:], 0.0], [0.0]
    for reward, value in zip(rewards[::-1], ahead[::-1], strict=True):
        returns.append(reward + LAMBDA * returns[-1] + (1 - LAMBDA) * value)
    advantages = torch.tensor(returns[:0:-1]) - values
    loss = advantages.square().sum()
    for agent, steps in decisions.items():
        observation, mask, action, moment = map(torch.stack, zip(*steps, strict=True))
        loss -= (policy(agent, observation, mask).log_prob(action) * advantages[moment].detach()).sum()
    loss.backward()
    return float(sum(rewards))


battles, results = int(sys.argv[1]) if sys.argv[1:] else 800, []
for battle in range(1, battles + 1):
    results.append(play(battle))
    if battle % BATTLES_AT_ONCE == 0:
        optimiser.step()
        optimiser.zero_grad()
    if battle % 100 == 0 or battle == battles:
        print(f"{battle} battles: {sum(results) / len(results):+.2f}", flush=True)
        results.clear()
