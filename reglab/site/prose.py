"""A lesson's Markdown as HTML, with its maths in MathML, which browsers typeset themselves."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from math_core import LatexError, LatexToMathML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from reglab.errors import UserError

NEEDS_A_KERNEL = re.compile(r"(Run All)|Shift\+Enter|\b[Rr]un (the|this|that) (\w+ )?cells?\b")
GET_THE_NOTEBOOKS = (
    '<span class="aside{}"> (That is for <a href="index.html#notebooks">the notebooks</a>. '
    "On this page the sliders already work.)</span>"
)


class MathMLRenderer(IPythonRenderer):
    def text(self, text: str) -> str:
        return super().text(re.sub(r"(?<=\b\w) = (?=\d)", "\xa0=\xa0", text))

    def inline_math(self, body: str) -> str:
        return _mathml(body, display=False)

    def block_math(self, body: str) -> str:
        # Formulas set side by side are parts of their own, so that a phone can stack them.
        try:
            typeset = [_mathml(part, display=True) for part in body.split(r"\qquad")]
        except UserError:  # the gap was inside a group
            typeset = [_mathml(body, display=True)]
        return f'<span class="formula" tabindex="0">{"".join(typeset)}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def _mathml(latex: str, *, display: bool) -> str:
    # The converter would print the extra space between rows, \\[2pt], as if it were maths.
    plain = re.sub(r"\\\\\[-?[\d.]+\s*[a-z]{2}\]", r"\\\\", latex)
    converter = LatexToMathML(fancy_error=False)
    try:
        mathml = converter.convert_with_local_state(plain, displaystyle=display)
    except LatexError as error:
        raise UserError(f"the formula {latex.strip()} cannot be typeset: {error}") from None
    # Chromium enlarges the bracket of \big)^2 only if it stands in a row.
    return re.sub(r"(<msu\w+>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)", r"\1<mrow>\2</mrow>", mathml)


def markdown_to_html(source: str, attachments: dict[str, dict[str, str]] | None = None) -> str:
    renderer = MathMLRenderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    html = MarkdownWithMath(renderer=renderer).render(source)
    # Browsers break lines at the edge of a formula, even before a full stop.
    return re.sub(
        r"\(?<math>(?:(?!</math>).)*</math>[.,:;?)]*", r'<span class="whole">\g<0></span>', html
    )


def fit_for_the_web(page: BeautifulSoup, lessons: Collection[str]) -> None:
    """Point links at the pages of `lessons`, name the headings, and let wide things scroll."""
    for link in page.select("a[href]"):
        url = urlsplit(str(link["href"]))
        stem = url.path.removesuffix(".ipynb")
        if stem in lessons:
            link["href"] = url._replace(path=f"{stem}.html").geturl()
        elif url.path and not url.scheme and url.path != "index.html":
            link.unwrap()  # a file of the repository, which the site does not hold
    taken: set[str] = set()
    for heading in page.select("h2, h3"):
        name = heading.get_text().strip().replace(" ", "-")  # as Jupyter names them
        while name in taken:
            name += "-"
        taken.add(name)
        heading["id"] = name
    for passage in page.select("p, li"):
        if (told := NEEDS_A_KERNEL.search(passage.get_text())) and not passage.select("p, li"):
            when = "" if told[1] else " unless-live"
            passage.append(BeautifulSoup(GET_THE_NOTEBOOKS.format(when), "html.parser"))
    for table in page.select("table"):
        table.wrap(page.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
    for block in page.select("pre"):
        block["tabindex"] = "0"
    for corner in page.select("th:empty"):
        corner.name = "td"
