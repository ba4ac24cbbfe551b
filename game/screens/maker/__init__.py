"""The two editors, of numbered boards and of trays."""
