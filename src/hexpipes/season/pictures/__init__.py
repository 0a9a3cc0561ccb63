"""A scorebook as text, SVG, HTML and plain data."""

from hexpipes.season.pictures.charts import season_picture
from hexpipes.season.pictures.page import season_html
from hexpipes.season.pictures.plain_data import season_data, season_records
from hexpipes.season.pictures.reports import season_slips, season_text

__all__ = [
    "season_data",
    "season_html",
    "season_picture",
    "season_records",
    "season_slips",
    "season_text",
]
