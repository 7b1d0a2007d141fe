"""Files that only their owner can read. Windows has an access list in place of a mode."""

import os
import stat
import sys

if sys.platform != "win32":

    def create_private(path: str) -> int:
        """The descriptor of a new file, for writing."""
        return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)

    def make_private(descriptor: int) -> None:
        mode = stat.S_IMODE(os.fstat(descriptor).st_mode)
        if shared := mode & (stat.S_IRWXG | stat.S_IRWXO):
            os.fchmod(descriptor, mode ^ shared)

else:
    import ctypes
    import msvcrt
    from collections.abc import Iterator
    from contextlib import contextmanager
    from ctypes import byref, c_void_p
    from ctypes.wintypes import BOOL, DWORD, HANDLE, LPWSTR
    from typing import Any

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _security = ctypes.WinDLL("advapi32", use_last_error=True)
    _kernel.CreateFileW.restype = _kernel.ReOpenFile.restype = HANDLE

    _NO_HANDLE, _PROCESS_TOKEN = HANDLE(-1).value, HANDLE(-4)
    _GENERIC_WRITE, _READ_CONTROL, _WRITE_DAC = 0x40000000, 0x20000, 0x40000
    _SHARE_ALL, _CREATE_NEW, _NORMAL_FILE = 7, 1, 0x80
    _TOKEN_USER, _SDDL_REVISION, _PROTECTED_DACL = 1, 1, 0x80000004

    class _Attributes(ctypes.Structure):
        _fields_ = (("size", DWORD), ("descriptor", c_void_p), ("is_inherited", BOOL))

    def _check(result: Any) -> Any:
        if not result or result == _NO_HANDLE:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    @contextmanager
    def _for_this_user() -> Iterator[c_void_p]:
        """A security descriptor that gives this user all access, and inherits none."""
        user, name, descriptor = (c_void_p * 32)(), LPWSTR(), c_void_p()
        size = DWORD(ctypes.sizeof(user))
        _check(_security.GetTokenInformation(_PROCESS_TOKEN, _TOKEN_USER, user, size, byref(size)))
        _check(_security.ConvertSidToStringSidW(c_void_p(user[0]), byref(name)))
        try:
            parse = _security.ConvertStringSecurityDescriptorToSecurityDescriptorW
            _check(parse(f"D:P(A;;FA;;;{name.value})", _SDDL_REVISION, byref(descriptor), None))
            yield descriptor
        finally:
            _kernel.LocalFree(name)
            _kernel.LocalFree(descriptor)

    def create_private(path: str) -> int:
        with _for_this_user() as descriptor:
            attributes = byref(_Attributes(ctypes.sizeof(_Attributes), descriptor, False))
            handle = _check(
                _kernel.CreateFileW(
                    path, _GENERIC_WRITE, 0, attributes, _CREATE_NEW, _NORMAL_FILE, None
                )
            )
        return msvcrt.open_osfhandle(handle, os.O_WRONLY)

    def make_private(descriptor: int) -> None:
        """The shell's handle has no right to change the access list, so this opens the file
        again."""
        original, rights = HANDLE(msvcrt.get_osfhandle(descriptor)), _READ_CONTROL | _WRITE_DAC
        handle = HANDLE(_check(_kernel.ReOpenFile(original, rights, _SHARE_ALL, 0)))
        try:
            with _for_this_user() as only_us:
                _check(_security.SetKernelObjectSecurity(handle, DWORD(_PROTECTED_DACL), only_us))
        finally:
            _kernel.CloseHandle(handle)
