"""The four abilities of a mat in a record."""

from ...notation.entries import HeaderForm, declare_headers
from ...notation.headers import or_not_covered
from ...notation.patterns import listed
from ...notation.words import ABILITIES

declare_headers(
    HeaderForm(
        "slots",
        listed(or_not_covered(ABILITIES, "ability"), " "),
        "slots",
        of_a_faction=True,
        example="slots Vesna: speed sword ...",
        truth=lambda state: {each.faction: each.slots for each in state.players},
    )
)
