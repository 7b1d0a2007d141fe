"""From a list of instructions to assembly or C."""
