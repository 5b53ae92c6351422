"""Runs a command on a pseudo-terminal: terminal.py COLUMNS ROWS COMMAND...

Standard input is the keyboard and standard output the screen. Standard error gets the command's
process id, and at its end whether it left the terminal's modes as it found them.
"""
import os
import select
import subprocess
import sys
import fcntl
import struct
import termios

columns, rows, *command = sys.argv[1:]
master, slave = os.openpty()
fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", int(rows), int(columns), 0, 0))
modes = termios.tcgetattr(slave)
child = subprocess.Popen(
    command,
    stdin=slave,
    stdout=slave,
    stderr=slave,
    start_new_session=True,
    preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
)
print(child.pid, file=sys.stderr, flush=True)

while True:
    ended = child.poll() is not None
    ready, _, _ = select.select([master, 0], [], [], 0.02)
    if master in ready:
        os.write(1, os.read(master, 4096))
    elif ended:
        break
    if 0 in ready:
        keys = os.read(0, 4096)
        if keys:
            os.write(master, keys)
        else:
            child.kill()

print("restored" if termios.tcgetattr(slave) == modes else "changed", file=sys.stderr)
sys.exit(child.returncode)
