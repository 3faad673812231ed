"""What harms: blows, the defences that meet them, and the ticks of effects."""
