"""Stopping a thread that runs somebody else's code."""

import ctypes


def raise_in(thread: int, exception: type[BaseException]) -> None:
    """It takes effect at the thread's next line of Python, so a long call into C ends first."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(exception))
