"""What every way in for players shares: keys, seats, retry tokens, requests and news of new entries."""
