"""A report's blocks as one HTML file that needs nothing else."""

from base64 import b64encode
from html import escape
from string import Template

from ui.files.resources import RESOURCES
from ui.text.blocks import Block, Bullets, Heading, Paragraph, Picture, title_of
from ui.text.grid import Grid
from ui.text.markup import html_table


def html_page(blocks: list[Block]) -> str:
    template = Template((RESOURCES / "report" / "page.html").read_text("utf-8"))
    body = "\n".join(map(_element, blocks))
    return template.substitute(title=escape(title_of(blocks)), body=body)


def _element(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>"
        case Paragraph(text, tone):
            return f'<p class="{tone}">{escape(text)}</p>'
        case Bullets(items):
            return "<ul>\n" + "".join(f"<li>{escape(item)}</li>\n" for item in items) + "</ul>"
        case Grid():
            table = html_table(block, _cell)
            return f'<figure>{_caption(block.title)}<div class="wide">{table}</div></figure>'
        case Picture():
            return _picture(block)


def _cell(tag: str, text: str, words: bool) -> str:
    attributes = ' class="words"' * words + ' scope="col"' * (tag == "th")
    return f"<{tag}{attributes}>{escape(text)}</{tag}>"


def _caption(title: str) -> str:
    return title and f"<figcaption>{escape(title)}</figcaption>"


def _picture(picture: Picture) -> str:
    image = (
        f'<img width="{picture.width}" height="{picture.height}" '
        f'alt="{escape(picture.description or picture.title)}" '
        f'src="data:image/png;base64,{b64encode(picture.png).decode()}">'
    )
    note = picture.note and f'<p class="note">{escape(picture.note)}</p>'
    kind = "half" if picture.half else "whole"
    return f'<figure class="{kind}">{_caption(picture.title)}{image}{note}</figure>'
