"""Chooses the core's random bytes, in a function that the fixture `in_child` runs."""

import ctypes
import os
import tempfile


def plan_randomness(data):
    with tempfile.TemporaryFile() as file:
        file.write(data)
        file.seek(0)
        ctypes.c_int.in_dll(ctypes.CDLL(None), "planned_descriptor").value = os.dup(file.fileno())
