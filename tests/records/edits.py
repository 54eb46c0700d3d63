"""Documents with one field changed."""

import json
from functools import reduce
from operator import getitem

from scythe_rules import records


def edited(value, path, new):
    """The document of a value, or a document's text, with a field set or, for `...`, removed."""
    document = json.loads(value if isinstance(value, str) else records.to_json(value))
    *parents, last = path
    holder = reduce(getitem, parents, document)
    if new is ...:
        del holder[last]
    else:
        holder[last] = new
    return json.dumps(document)
