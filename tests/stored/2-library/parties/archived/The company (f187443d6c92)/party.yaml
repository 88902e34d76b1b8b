name: The company
party:
  - {name: Wayfarer, base: war_brigantine, current_hp: 123}
ruleset: airship
