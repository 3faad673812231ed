"""Hero Lab, PCGen and rosters."""
