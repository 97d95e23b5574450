"""A link as a QR code, two modules to a cell."""

import segno

QUIET = 4  # Modules of margin, which the standard asks for.
BLOCKS = {(False, False): " ", (False, True): "▄", (True, False): "▀", (True, True): "█"}


def qr_rows(link: str, dark: bool) -> list[str]:
    """The code's rows. With `dark` the blocks are its dark modules, and otherwise its light."""
    code = segno.make_qr(link, error="L")
    rows = [[bool(bit) == dark for bit in row] for row in code.matrix_iter(border=QUIET)]
    rows.append(rows[-1])  # A code's side is odd.
    return [
        "".join(BLOCKS[halves] for halves in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
