"""A finished game, replayed and measured."""
