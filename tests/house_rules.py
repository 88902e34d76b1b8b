"""Random house rules, for any ruleset."""

from vehenv.files.options import choices_of, described_options
from vehenv.rulesets.ruleset import get_ruleset


def random_options(ruleset, random):
    rules, options = get_ruleset(ruleset), {}
    for name, option in described_options(rules.options).items():
        if choices := choices_of(rules.options, name):
            options[name] = random.choice(choices)
        elif isinstance(option.default, bool):
            options[name] = random.random() < 0.5
        elif name.endswith(("_dc", "_bonus")) and random.random() < 0.2:
            options[name] = random.randint(max(option.low, 0), 25)
    if random.random() < 0.3:
        options["banned"] = [random.choice([verb.id for verb in rules.verbs if verb.id not in ("pass", "end_turn")])]
    return options
