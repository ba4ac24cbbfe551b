"""The `records` command."""

import json
import sys
from argparse import Namespace

from game.storage.records.transfer import stored_contents, write_csv
from game.storage.storage import Storage
from solver.cli.output import say


def command(arguments: Namespace) -> int:
    storage = Storage()
    try:
        contents = stored_contents(storage.records)
    finally:
        storage.close()
    while notice := storage.notices.current:
        say(notice)
        storage.notices.dismiss()
    if arguments.json:
        for record in contents.games:
            print(json.dumps(record.exported()))
    else:
        write_csv(contents, sys.stdout, line_end="\n")
    return 0
