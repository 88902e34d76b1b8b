"""Reading and writing files, and the schemas that the rulesets share."""
