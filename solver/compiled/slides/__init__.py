"""The fewest straight slides: the multi-tile metric, in which a run of tiles is one move."""
