"""A system-call filter for the sandbox: one process, and no memory outside its address space.

Resource limits alone would not do: each child gets a fresh allowance of memory, and the limit
on processes does not bind root.
"""

import errno
import struct

# For each machine: its audit code, the number of clone, and the calls refused outright. These are
# fork, vfork, unshare, memfd_create, shmget, msgget, semget, add_key, request_key and keyctl.
MACHINES = {
    "x86_64": (0xC000003E, 56, [57, 58, 272, 319, 29, 68, 64, 248, 249, 250]),
    "aarch64": (0xC00000B7, 220, [97, 279, 194, 186, 190, 217, 218, 219]),
}
# io_uring_setup, clone3 and memfd_secret. Told that clone3 is absent, libc makes threads by clone.
ABSENT = [425, 435, 447]
LOAD, IF_EQUAL, IF_AT_LEAST, IF_BITS, RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
NUMBER, ARCHITECTURE, FIRST_ARGUMENT = 0, 4, 16
ALLOW, FAIL_WITH, CLONE_THREAD, X32_CALLS = 0x7FFF0000, 0x50000, 0x10000, 0x40000000


def program(machine: str) -> bytes:
    """Classic BPF. An instruction is (operation, skip if true, skip if false, operand)."""
    architecture, clone, refused = MACHINES[machine]
    allow, refuse = (RETURN, 0, 0, ALLOW), (RETURN, 0, 0, FAIL_WITH | errno.EPERM)
    steps = [(LOAD, 0, 0, ARCHITECTURE), (IF_EQUAL, 1, 0, architecture), refuse]
    steps += [(LOAD, 0, 0, NUMBER), (IF_AT_LEAST, 0, 1, X32_CALLS), refuse]
    for number in refused:
        steps += [(IF_EQUAL, 0, 1, number), refuse]
    for number in ABSENT:
        steps += [(IF_EQUAL, 0, 1, number), (RETURN, 0, 0, FAIL_WITH | errno.ENOSYS)]
    steps += [(IF_EQUAL, 1, 0, clone), allow]
    steps += [(LOAD, 0, 0, FIRST_ARGUMENT), (IF_BITS, 0, 1, CLONE_THREAD), allow, refuse]
    return b"".join(struct.pack("HBBI", *step) for step in steps)
