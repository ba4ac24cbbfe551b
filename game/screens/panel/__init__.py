"""What stands beside the board. The daily, the levels and relaxed play each change some of it."""
