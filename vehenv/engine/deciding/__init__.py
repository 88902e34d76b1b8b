"""How an agent decides: menus, observations, action ids and the playbook interpreter."""
