"""The HTML page and the PDF. Poppler's pdftotext says what a PDF holds, and where."""

import re
import shutil
import subprocess
from html.parser import HTMLParser

import numpy as np
import pytest

from model.errors import PlumblineError
from ui.files.report_page import html_page
from ui.qt.reporting.typesetting import typeset
from ui.qt.reporting.writing import paginate, write_blocks
from ui.text.blocks import Bullets, Heading, Paragraph, Picture
from ui.text.grid import Grid

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
MARKUP = "\"><script>x</script><img src=x> & $body 'a'"


def test_users_text_makes_no_element():
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append(tag)

    tags = []
    grid, picture = Grid((MARKUP,), ((MARKUP,),), title=MARKUP), Picture(b"", 4, 3, *[MARKUP] * 3)
    page = html_page([Heading(MARKUP, 1), Paragraph(MARKUP), Bullets((MARKUP,)), grid, picture])
    Tags().feed(page)
    assert "script" not in tags
    assert tags.count("img") == 1
    assert page.count("&lt;script&gt;") == 10
    assert "http://" not in page


@needs_poppler
def test_a_long_and_wide_report_loses_no_word_and_stays_on_its_pages(qapp, tmp_path):
    header = ("term", *(f"head{at}" for at in range(20)))
    rows = tuple((f"row{r}", *(f"{r}.{c:02}7" for c in range(20))) for r in range(70))
    words = [f"word{at}" for at in range(1_500)]
    blocks = [Heading("T", 1), Paragraph(" ".join(words)), Paragraph("x" * 400), Grid(header, rows)]
    write_blocks(blocks, path := tmp_path / "a.pdf")
    boxes = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, check=True)
    found = re.findall(r'xMax="([\d.]+)" yMax="([\d.]+)">(.*)</word>', boxes.stdout.decode())
    assert {*words, *header, *(cell for row in rows for cell in row)} <= {w for *_, w in found}
    width, height = re.search(r'width="([\d.]+)" height="([\d.]+)"', boxes.stdout.decode()).groups()
    assert max(float(x) for x, _, _ in found) < float(width) - 40
    assert max(float(y) for _, y, _ in found) < float(height) - 15


@pytest.mark.parametrize("seed", range(20))
def test_no_page_overflows_or_ends_in_a_heading(qapp, seed):
    random = np.random.default_rng(seed)

    def block():
        size = int(random.integers(1, 60))
        return [
            Paragraph("word " * 8 * size),
            Grid(("a", "b"), (("x", "1"),) * size, title="Table"),
            Picture(b"x", 720, 430, "Figure", half=size % 2 == 0),
        ][random.integers(3)]

    strips = typeset([each for _ in range(8) for each in (Heading("HEAD"), block())])
    pages = paginate(strips, 900)
    inked = [[strip for strip in page if strip.marks] for page in pages]
    assert {id(strip) for strip in strips if strip.marks} <= {id(s) for page in inked for s in page}
    for page, marked in zip(pages, inked, strict=True):
        last = max(index for index, strip in enumerate(page) if strip.marks)
        assert sum(strip.height for strip in page[: last + 1]) <= 900.01
        assert marked[-1].marks[0].text not in ("HEAD", "Table")


def test_another_ending_is_refused(tmp_path):
    with pytest.raises(PlumblineError, match=r"\.html or \.pdf"):
        write_blocks([], tmp_path / "a.docx")
