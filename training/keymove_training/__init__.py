"""Trains Keymove's rating networks. `docs/training.md` is the guide."""
