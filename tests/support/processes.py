"""Real processes, forked so that each one need not import the product again."""

import json
import os
import signal
import traceback

from tests.support.terminal import seeded_entropy


class Child:
    def __init__(self, pid, pipe):
        self.pid = pid
        self.pipe = pipe

    def first(self):
        """Wait for the first thing that it tells."""
        return json.loads(self.pipe.readline())

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)

    def finish(self, *, killed=False):
        """Everything that it told. It must have ended well, or have been killed if that is allowed."""
        with self.pipe:
            told = [json.loads(line) for line in self.pipe]
        code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        assert code in (0, -signal.SIGKILL * killed), f"exit {code}: {told[-1:]}"
        return told


def start(function, *arguments, seed):
    """Call `function(tell, *arguments)` in a new process. What it tells survives its death."""
    reading, writing = os.pipe()
    if pid := os.fork():
        os.close(writing)
        return Child(pid, os.fdopen(reading))

    def tell(value):
        os.write(writing, json.dumps(value).encode() + b"\n")

    try:
        # Each needs salts of its own.
        with seeded_entropy(f"process {seed}"):
            function(tell, *arguments)
        os._exit(0)
    except BaseException:
        tell(traceback.format_exc())
    finally:
        os._exit(1)


def together(function, each):
    """Call `function(tell, item)` for each item, in processes that start at one instant."""
    gate, opener = os.pipe()

    def at_the_gate(tell, item):
        os.read(gate, 1)
        function(tell, item)

    children = [start(at_the_gate, item, seed=item) for item in each]
    os.write(opener, b"." * len(children))
    try:
        return [child.finish() for child in children]
    finally:
        os.close(gate)
        os.close(opener)
