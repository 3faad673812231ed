"""What is stored: entries, events, sheets and the terms of effects. None of it may change its meaning."""
