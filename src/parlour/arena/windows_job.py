"""A Windows job object: processes that end together, children included."""

import ctypes
import sys
import weakref
from ctypes import wintypes
from typing import Any

# This also tells mypy to skip the module on other systems.
assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
# PROCESS_TERMINATE, PROCESS_SET_QUOTA and PROCESS_SUSPEND_RESUME.
_PROCESS_ACCESS = 0x1 | 0x100 | 0x800
_KILLED_STATUS = 1

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_kernel.OpenProcess.restype = wintypes.HANDLE
_native = ctypes.WinDLL("ntdll")


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("PerProcessUserTimeLimit", wintypes.LARGE_INTEGER),
        ("PerJobUserTimeLimit", wintypes.LARGE_INTEGER),
        ("LimitFlags", wintypes.DWORD),
        ("MinimumWorkingSetSize", ctypes.c_size_t),
        ("MaximumWorkingSetSize", ctypes.c_size_t),
        ("ActiveProcessLimit", wintypes.DWORD),
        ("Affinity", ctypes.c_size_t),
        ("PriorityClass", wintypes.DWORD),
        ("SchedulingClass", wintypes.DWORD),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("BasicLimitInformation", _BasicLimits),
        ("IoInfo", ctypes.c_ulonglong * 6),
        ("ProcessMemoryLimit", ctypes.c_size_t),
        ("JobMemoryLimit", ctypes.c_size_t),
        ("PeakProcessMemoryUsed", ctypes.c_size_t),
        ("PeakJobMemoryUsed", ctypes.c_size_t),
    )


class Job:
    """Processes that end on `kill`, or when this process does."""

    def __init__(self) -> None:
        created = _checked(_kernel.CreateJobObjectW(None, None))
        self._handle = wintypes.HANDLE(created)
        weakref.finalize(self, _kernel.CloseHandle, self._handle)
        limits = _ExtendedLimits()
        limits.BasicLimitInformation.LimitFlags = _KILL_ON_JOB_CLOSE
        _checked(
            _kernel.SetInformationJobObject(
                self._handle,
                _EXTENDED_LIMIT_INFORMATION,
                ctypes.byref(limits),
                ctypes.sizeof(limits),
            )
        )

    def add_and_resume(self, pid: int) -> None:
        """Take in a process that was created suspended, and let it run."""
        opened = _checked(_kernel.OpenProcess(_PROCESS_ACCESS, False, pid))
        process = wintypes.HANDLE(opened)
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
            # ResumeThread needs the thread's handle, which Popen has closed.
            if status := _native.NtResumeProcess(process):
                raise ctypes.WinError(_native.RtlNtStatusToDosError(status))
        finally:
            _kernel.CloseHandle(process)

    def kill(self) -> None:
        """End every process in the job."""
        _checked(_kernel.TerminateJobObject(self._handle, _KILLED_STATUS))


def _checked(result: Any) -> Any:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
