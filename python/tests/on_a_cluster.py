"""The part of test_ray.py that runs in its network namespace."""

import os
import pathlib
import signal
import socket
import sys
import threading
import time

import numpy as np
import ray

import tiltlab

assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this only through test_ray.py"
scene = pathlib.Path(sys.argv[1])
vary = {"board.mesh": ["slope.obj", "steep.obj"], "contact.friction": np.linspace(0, 1, 400)}
expected = tiltlab.sweep(scene, 3, vary, set={"world.rate": 2400})
ray.init(num_cpus=2, include_dashboard=False, object_store_memory=10**8)
killed = []


def kill_a_worker_and_remove_the_files():
    raylet = ray._private.worker._global_node.all_processes["raylet"][0].process.pid
    while not killed:
        for folder in pathlib.Path("/proc").glob("[0-9]*"):
            try:
                parent = int((folder / "stat").read_text().rsplit(")", 1)[1].split()[1])
                is_busy = (folder / "cmdline").read_bytes().startswith(b"ray::_finish_packed")
            except OSError:
                continue
            if is_busy and parent == raylet and not killed:
                for file in scene.parent.iterdir():
                    file.unlink()
                os.kill(int(folder.name), signal.SIGKILL)
                killed.append(folder.name)
        time.sleep(0.005)


threading.Thread(target=kill_a_worker_and_remove_the_files, daemon=True).start()
table = tiltlab.sweep(scene, 3, vary, set={"world.rate": 2400}, ray=True)
ray.shutdown()
assert killed and list(table) == list(expected) and not any(table["error"])
assert all(table[name].tolist() == expected[name].tolist() for name in table)
print("the same rows")
