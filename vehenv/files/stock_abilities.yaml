# This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC and
# available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the Creative
# Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.
# The figures are the SRD's, adapted to ships; the wording is ours.
#
# A spell is cast at its lowest level, with the slots that a fifth-level caster has for that level.
# Saves name these by id, so their figures are frozen.
action_surge:
  name: Action Surge
  cost: free
  uses: 1
  grants: action
second_wind:
  name: Second Wind
  cost: bonus_action
  uses: 1
  heal: 1d10+level
  affects: user
reckless_attack:
  name: Reckless Attack
  cost: free
  effect: {advantage: yes, against: advantage}
  notes: The user's next attack has advantage, and so has every attack on the ship until its next turn.
fire_bolt:
  name: Fire Bolt
  range: 120 ft.
  attack: own
  damage: 2d10
  notes: It deals 1d10 below fifth level, and 3d10 from eleventh.
magic_missile:
  name: Magic Missile
  uses: 4
  range: 120 ft.
  damage: 3d4+3
  notes: All three darts strike one ship, as one hit.
shatter:
  name: Shatter
  uses: 3
  range: 60 ft.
  area: 10 ft.
  save: own
  damage: 3d8
fireball:
  name: Fireball
  uses: 2
  range: 150 ft.
  area: 20 ft.
  save: own
  damage: 8d6
lightning_bolt:
  name: Lightning Bolt
  uses: 2
  range: 100 ft.
  save: own
  damage: 8d6
  notes: The line strikes one ship.
bless:
  name: Bless
  uses: 4
  effect: {attack: +1d4}
  rounds: 10
  notes: It blesses the ship's gunners, and its d4 counts as 2.
bane:
  name: Bane
  uses: 4
  target: enemy
  range: 30 ft.
  save: own
  effect: {attack: -1d4}
  rounds: 10
  notes: It curses the ship's gunners, and its d4 counts as 2.
faerie_fire:
  name: Faerie Fire
  uses: 4
  target: enemy
  range: 60 ft.
  save: own
  effect: {against: advantage}
  rounds: 10
cure_wounds:
  name: Cure Wounds
  uses: 4
  heal: 1d8+ability
  affects: crew
healing_word:
  name: Healing Word
  cost: bonus_action
  uses: 4
  heal: 1d4+ability
  affects: crew
