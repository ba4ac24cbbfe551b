"""What searches run on: compiling, the cache, threads, progress and stopping."""
