"""A live source for tests, steered by source.json in the working folder.

`replies` maps ids to lists of ids, or to the text of an answer. `script` maps the number of a
request, counted from 1 in each process, to Python code that runs in place of answering it. Each
request is noted with its time in asked.txt.
"""

import json
import os
import signal
import sys
import time

settings = json.load(open("source.json"))
notes = open("asked.txt", "a", buffering=1, encoding="utf-8")
print(os.getpid(), file=open("started.txt", "a"), flush=True)


def say(text):
    os.write(1, text.encode())


def answer():
    reply = settings["replies"][node]
    say((reply if isinstance(reply, str) else "\t".join(["ok", *reply])) + "\n")


def signal_gsbench(name):
    while not os.path.getsize("pid.txt"):
        time.sleep(0.01)
    os.kill(int(open("pid.txt").read()), getattr(signal, name))
    sys.stdin.read()
    sys.exit()


for number, line in enumerate(sys.stdin.buffer, 1):
    node = line.decode()[:-1]
    print(time.time(), node, file=notes)
    exec(settings["script"].get(str(number), settings["script"].get("*", "answer()")))
