"""What the user chose in each workspace, as frozen plain data."""
