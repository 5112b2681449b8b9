"""Explorandum, a game for bots. `python -m explorandum` runs its command."""
