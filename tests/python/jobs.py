"""Jobs for the workers' tests, where another process can import them."""

import os
import time
from functools import partial

from endcap.errors import InputError


def meet(folder, name, count):
    """A job that ends only once `count` jobs have begun."""
    return partial(_meet, folder, name, count)


def _meet(folder, name, count, report):
    (folder / name).touch()
    report(name)
    for _ in range(600):
        if len(list(folder.iterdir())) >= count:
            return os.getpid()
        time.sleep(0.1)
    raise InputError("nobody came")


def sleep(report):
    report("asleep")
    time.sleep(120)


def refuse(report):
    raise InputError("too few rows")


def die(report):
    os._exit(9)
