"""The ``picture`` directive: runs its body, and shows the last expression's picture."""

import ast

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

import hexpipes


class Picture(SphinxDirective):
    required_arguments = 1  # the text for those who cannot see it
    final_argument_whitespace = True
    has_content = True

    def run(self):
        code = ast.parse("\n".join(self.content))
        last = ast.Expression(code.body.pop().value)
        names = {"hp": hexpipes}
        exec(compile(code, self.env.docname, "exec"), names)
        svg = eval(compile(last, self.env.docname, "eval"), names).to_svg()
        words, _ = self.state.inline_text(self.arguments[0], self.lineno)
        caption = nodes.caption("", "", *words)
        return [nodes.figure("", nodes.raw("", svg, format="html"), caption)]


def setup(app):
    app.add_directive("picture", Picture)
    return {"parallel_read_safe": True}
