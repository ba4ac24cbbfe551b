"""The `records` command."""

import json
import sys
from argparse import Namespace

from game.storage import Storage
from game.storage.record import write_csv
from solver.cli.output import say


def command(arguments: Namespace) -> int:
    storage = Storage()
    try:
        records = storage.records.everything().result()
    finally:
        storage.close()
    while notice := storage.notices.current:
        say(notice)
        storage.notices.dismiss()
    if arguments.json:
        for record in records:
            print(json.dumps(record.exported()))
    else:
        write_csv(records, sys.stdout, line_end="\n")
    return 0
