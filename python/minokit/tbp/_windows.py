"""Splitting a command line, and ending a process with its descendants, on Windows."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import c_int, c_size_t, c_uint32, c_uint64, c_void_p, c_wchar_p

assert sys.platform == "win32"

SUSPENDED = 0x4
_ALL_ACCESS = 0x1FFFFF
_EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000

_kernel, _shell, _nt = map(ctypes.WinDLL, ["kernel32", "shell32", "ntdll"])
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p
_shell.CommandLineToArgvW.restype = ctypes.POINTER(c_wchar_p)


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("times", c_uint64 * 2),
        ("flags", c_uint32),
        ("other_limits", c_size_t * 4),
        ("priorities", c_uint32 * 2),
        ("io_counts", c_uint64 * 6),
        ("memory", c_size_t * 4),
    )


def split(line: str) -> list[str]:
    """Return the words of a command line, as a program that was started with it would see them."""
    if "\0" in line:
        raise ValueError("command has a null character")
    # The first word has quoting rules of its own, and an empty line would mean this program.
    words = _shell.CommandLineToArgvW(f"first {line}", ctypes.byref(count := c_int()))
    try:
        return list(words[1 : count.value])
    finally:
        _kernel.LocalFree(words)


def resume_in_job(pid: int) -> Callable[[], object]:
    """Let a suspended process run, and return a function that kills it and its descendants.

    Windows also kills them when this process ends, however that happens.
    """
    job, limits = c_void_p(_kernel.CreateJobObjectW(None, None)), _JobLimits(flags=_KILL_ON_CLOSE)
    _kernel.SetInformationJobObject(
        job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    process = c_void_p(_kernel.OpenProcess(_ALL_ACCESS, False, pid))
    _kernel.AssignProcessToJobObject(job, process)
    _nt.NtResumeProcess(process)
    _kernel.CloseHandle(process)
    return lambda: _kernel.CloseHandle(job)
