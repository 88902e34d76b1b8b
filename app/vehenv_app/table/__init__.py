"""The GM's table: a JSON API over `Battle`, and the page that uses it. docs/table.md is the guide."""
