"""What heals: magic, first aid, rest, regeneration and coming back from death."""
