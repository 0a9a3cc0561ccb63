"""What a header's or a label's own words say, in English, German, Hungarian and French."""

import re
from functools import lru_cache

from hexpipes._common.names import folded

#: The roles that label a game. Several columns make one label, in this order.
LABELS = "year", "date", "week", "game", "round", "table"
AXES = "vertical", "rising", "falling"

# Max, Min and Win are missing on purpose, since they are names.
_WORDS = {
    "year": "year season jahr saison év évad szezon année annee",
    "date": "date day evening night timestamp datum tag abend spieltag spieleabend dátum időpont "
    "nap este jour soirée séance",
    "week": "week wk month woche kw monat hét hónap semaine mois",
    "game": "game match title session spiel spielname spielnr partie játék játszma alkalom parti "
    "meccs jeu",
    "round": "round rd runde durchgang kör forduló manche tour ronde",
    "table": "table group tisch gruppe asztal csoport groupe",
    "player": "player name who spieler spielerin spielername vorname játékos név joueur joueuse "
    "nom prénom",
    "board": "board brett spielbrett spielplan tábla plateau grille",
    "total": "score scores points pts result punkte punktzahl ergebnis pont pontok pontszám "
    "eredmény résultat",
    "cell": "cell feld mező case",
    "tile": "tile stein plättchen lapka tuile",
    **{axis: axis for axis in AXES},
    # A sum is a row's total where a row is one result, and is a summary anywhere else.
    "sum": "total totals sum subtotal summe gesamt gesamtpunkte insgesamt összesen osszesen "
    "mindösszesen összeg összpont összpontszám szumma somme totaux σ",
    "summary": "mean average avg median wins won victories losses played overall all summary "
    "standing standings stats statistics combined together ytd schnitt durchschnitt mittelwert ø "
    "siege gewonnen niederlagen gespielt statistik zusammen zwischenstand endstand gesamtstand "
    "übertrag siegquote átlag atlag győzelem győzelmek nyert összesítés együtt állás végeredmény "
    "moyenne moy victoires gagnées défaites bilan",
    "notes": "notes note comment comments remark remarks location venue where host caller time "
    "notiz notizen bemerkung bemerkungen kommentar anmerkung ort uhrzeit megjegyzés helyszín "
    "remarque remarques commentaire commentaires lieu heure",
    "aside": "winner winners winning loser runner place rank ranking position pos rating sieger "
    "gewinner verlierer platz platzierung rang siegpunkte győztes nyertes hely helyezés gagnant "
    "vainqueur classement margin difference diff delta lead gap spread handicap differenz "
    "punktedifferenz abstand vorsprung rückstand különbség pontkülönbség előny eltérés écart "
    "différence avance duration length minutes mins hours dauer spieldauer spielzeit minuten "
    "időtartam perc durée temps count players guests attendance games rounds streak anzahl "
    "spielerzahl teilnehmer mitspieler spiele runden játékosok létszám résztvevők játékok joueurs "
    "participants parties manches record best pb high highest highscore low lowest worst top "
    "personal rekord bestwert bestleistung höchstwert legjobb legrosszabb meilleur pire maximum "
    "minimum perfect possible optimum optimal ideal target perfekt möglich tökéletes elérhető "
    "parfait running cumulative far kumuliert bisher laufend eddig cumul",
}
_ROLES = {folded(word): role for role, words in _WORDS.items() for word in words.split()}
#: Words that add nothing. ``_INDEX`` alone heads a column that numbers the rows.
_INDEX = {
    "no",
    "nr",
    "n",
    "id",
    "number",
    "index",
    "unnamed",
    "nummer",
    "lfd",
    "sorszám",
    "ssz",
    "numéro",
}
_FILLERS = _INDEX | {"of", "the", "per", "so", "to", "final", "first", "full", "your", "s"}
_FILLERS |= {
    "play",
    "grand",
    "sous",
    "száma",
    "nb",
    "de",
    "du",
    "des",
    "der",
    "pro",
    "st",
    "nd",
    "th",
}
#: Beside a word that we do not know, one of these may be part of a name: ``George Best``.
_ALSO_NAMES = {"best", "day", "low", "mean", "top", "all", "tag", "nap", "pont"}
_MONTHS = (
    "january february march april may june july august september october november december "
    "januar jänner februar märz mrz mai juni juli oktober dezember január február március április "
    "május június július augusztus szeptember október janvier février mars avril juin juillet "
    "août septembre octobre novembre décembre"
)
_MONTH_NAMES = {name[:end] for name in _MONTHS.split() for end in range(3, len(name) + 1)}

_NEUTRAL = _FILLERS | _MONTH_NAMES

_CAMEL_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+")
_DATE_IN_FIGURES = re.compile(r"(?<!\d)(?:\d{4}|\d\d?)(?:[-./] ?\d\d?(?!\d)(?:[-./] ?\d+)?|月)")
_DAY_OR_YEAR = re.compile(r"(?<!\d)(?:[0-2]?\d|3[01]|(?:19|20)\d\d)(?!\d)")
_ROUND = re.compile(
    r"\W*(?:([^\W\d_]+)[\s#._-]*\d+(?:\W.*)?|\d+\W*(?:st|nd|rd|th|e|re)?\s([^\W\d_]+))"
)
_NUMBER = re.compile(r"(?<![\w.:/-])\d{2,3}(?![\w:/-])")


def words_in(text: str) -> list[str]:
    """The words of the text, without their case, and without numbers."""
    return _WORD.findall(folded(_CAMEL_HUMP.sub(" ", text)))


@lru_cache(maxsize=4096)
def role_of(header: str) -> str | None:
    """What a column with that header holds, or ``None`` if its words are unknown.

    Beside the roles of the table above, it may be the ``index``, an ``occasion`` such as
    ``Jan 5`` or ``Game 2``, or ``unsure``.
    """
    words = words_in(header)
    if set(words) <= _INDEX and (words or not re.search(r"\w", header)):
        return "index"
    if is_occasion(header) or is_number(header):
        return "occasion"
    # A last letter may tell two seats apart, as in "Player A".
    words = [word for word in words if word not in _FILLERS and (len(word) > 1 or word in _ROLES)]
    known = {word for word in words if word in _ROLES}
    roles = {_ROLES[word] for word in known}
    if not known:
        return None
    if len(known) < len(set(words)):
        # "Eva's score" is someone's result, unless Eva has another column.
        return "unsure" if known <= _ALSO_NAMES or roles == {"total"} else "aside"
    if "total" in roles and "sum" not in roles and roles <= {"total", "player", "game", "round"}:
        return "total"
    first_come = "summary", "aside", "notes", "sum", "board", "cell", "tile", *LABELS, "total"
    return next((role for role in first_come if role in roles), min(roles))


@lru_cache(maxsize=4096)
def is_summary(label: str) -> bool:
    """Whether a row's label or name has only words such as those of ``Season total``."""
    words = [word for word in words_in(label) if word not in _NEUTRAL]
    roles = {_ROLES.get(word) for word in words}
    return None not in roles and bool(roles & {"sum", "summary", "aside"})


def mentions_a_sum(label: str) -> bool:
    """Whether any of its words is such as ``total`` or ``average``."""
    words = set(words_in(label)) - _ALSO_NAMES - {"won", "wins", "played"}
    return any(_ROLES.get(word) in ("sum", "summary") for word in words)


def has_date(text: str) -> bool:
    """Whether the text has a date in it. Dates are recognised, but never parsed."""
    has_month = not _MONTH_NAMES.isdisjoint(words_in(text))
    return bool(_DATE_IN_FIGURES.search(text) or (has_month and _DAY_OR_YEAR.search(text)))


def is_round(text: str) -> bool:
    """Whether the text is such as ``Round 2``, ``R2`` or ``2. kör``."""
    match = _ROUND.fullmatch(folded(text))
    word = match and (match[1] or match[2])
    return word in ("r", "g") or _ROLES.get(word or "") in LABELS


def is_number(text: str) -> bool:
    """Whether the text has figures, and no words."""
    return not words_in(text) and re.search(r"\d", text) is not None


@lru_cache(maxsize=4096)
def is_occasion(text: str) -> bool:
    """Whether the whole text is a round, or a date with at most one more word, such as its day."""
    others = [word for word in words_in(text) if word not in _NEUTRAL]
    return (is_round(text) or (has_date(text) and len(others) < 2)) and not has_number(text)


def has_number(text: str) -> bool:
    """Whether words that are left out have a number that could be a total."""
    numbers = _NUMBER.findall(re.sub(r"\d+", "", text, count=1) if is_round(text) else text)
    return bool(numbers) and not (has_date(text) and all(map(_DAY_OR_YEAR.fullmatch, numbers)))
