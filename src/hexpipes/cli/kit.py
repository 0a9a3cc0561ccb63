"""Write a kit to print, cut out and play: the rules, the board and the tiles."""

from argparse import ArgumentParser, Namespace

from hexpipes._common.wording import printable
from hexpipes.cli.custom_rules import name_in
from hexpipes.cli.files import add_replace_option, check_output, write_text
from hexpipes.cli.options import add_variant_options, rules_from


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.html", help="the page to write")
    parser.add_argument("--title", help="its heading; by default the name given to --rules")
    add_replace_option(parser)
    add_variant_options(parser, placement=True)


def run(arguments: Namespace) -> None:
    check_output(arguments.file, "html", arguments.replace, [arguments.suns or ""], "print")
    title = arguments.title or (arguments.rules and name_in(arguments.rules).replace("_", " "))
    write_text(arguments.file, rules_from(arguments).to_printable(title))
    print(f"Open {printable(arguments.file)} in a browser, and print it on A4 or Letter.")
