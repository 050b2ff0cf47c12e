"""Ports that are still free when a server or a kernel gets round to binding them.

Jupyter picks a kernel's ports, lets go of them, and only then starts the kernel. Linux deals out
ports at random, so another test may be given one meanwhile, and the kernel dies.

Loading this file closes that gap. It imports nothing of ours, so that a copy can serve as a
`conftest.py` or as a Jupyter configuration file in any environment.
"""

import socket
import sys

from jupyter_client.connect import LocalPortCache


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        if sys.platform == "linux":
            # Hanging up first leaves the port in TIME_WAIT. For a minute it is dealt to nobody,
            # but a server that asks for it by number can have it.
            with socket.create_connection(probe.getsockname()):
                probe.accept()[0].close()
        return probe.getsockname()[1]


if sys.platform == "linux":  # elsewhere nothing is reserved, so Jupyter's own bookkeeping stays
    LocalPortCache.find_available_port = lambda cache, ip: free_port()
