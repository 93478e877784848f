"""`python -m keymove_training`, which is also what torchrun starts."""

from .cli import main

main()
