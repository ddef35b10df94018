"""Starts a cluster, and runs the code of its argument in a process that may join it."""

import os
import socket
import subprocess
import sys

import ray

assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this only through `run_isolated`"
cluster = ray.init(num_cpus=2, include_dashboard=False, object_store_memory=10**8)
address = {"RAY_ADDRESS": cluster.address_info["gcs_address"]}
subprocess.run([sys.executable, "-c", sys.argv[1]], env=os.environ | address, check=True)
