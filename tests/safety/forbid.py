"""Runs a command as a container would: python3 forbid.py namespaces|ptrace COMMAND..."""

import ctypes
import errno
import os
import struct
import sys

LOAD, EQUALS, HAS_BITS, RETURN = 0x20, 0x15, 0x45, 0x06
ALLOW, REFUSE = 0x7FFF0000, 0x00050000
CLONE, PTRACE, UNSHARE, SETNS, CLONE3 = 56, 101, 272, 308, 435  # On x86-64.
NEW_NAMESPACES = 0x7E020000
Instruction = tuple[int, int, int, int]


def refuse(call: int, error: int = errno.EPERM) -> list[Instruction]:
    return [(EQUALS, 0, 1, call), (RETURN, 0, 0, REFUSE | error)]


def main() -> None:
    code: list[Instruction] = [(LOAD, 0, 0, 0)]
    if sys.argv[1] == "ptrace":
        code += refuse(PTRACE)
    else:
        code += refuse(UNSHARE) + refuse(SETNS) + refuse(CLONE3, errno.ENOSYS)
        code += [(EQUALS, 0, 3, CLONE), (LOAD, 0, 0, 16), (HAS_BITS, 0, 1, NEW_NAMESPACES),
                 (RETURN, 0, 0, REFUSE | errno.EPERM)]
    code.append((RETURN, 0, 0, ALLOW))
    text = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *one) for one in code))
    program = struct.pack("HP", len(code), ctypes.addressof(text))
    prctl = ctypes.CDLL(None).prctl
    no_new_privileges, set_seccomp, by_filter = 38, 22, 2
    if prctl(no_new_privileges, 1, 0, 0, 0) or prctl(set_seccomp, by_filter, program, 0, 0):
        sys.exit("cannot install a seccomp filter")
    os.execvp(sys.argv[2], sys.argv[2:])


if __name__ == "__main__":
    main()
