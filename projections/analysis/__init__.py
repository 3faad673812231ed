"""What could happen: odds, simulated fights, and how hard an encounter is. All of it goes through the one fold."""
