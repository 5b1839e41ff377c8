"""What the page acts out for a line. A cue shows only what anyone who reads the line would see."""

from dataclasses import dataclass

from battles.log.lines import LineKind, SeenLine


@dataclass(frozen=True)
class Cue:
    name: str  # of an animation, and of a sound
    by: int | None = None  # fighters
    on: int | None = None
    words: str = ""  # to show on the stage


def cue_of(line: SeenLine) -> Cue | None:
    who, text = line.fighter, line.text
    match line.kind:
        case LineKind.HIT if who is not None and who != line.target:
            if not line.damage and " grabs " in text:
                return Cue("hold", who, line.target)
            return Cue("shot" if line.is_ranged else "lunge", who, line.target, _number(line))
        case LineKind.MISS:
            ways = (way for way in ("dodge", "block") if f" {way}s " in text)
            if way := next(ways, None):
                return Cue(f"{way}-shot" if line.is_ranged else way, line.target, who)
            return Cue("miss", on=who)
        case LineKind.ACTION:
            return Cue("act", on=who, words=line.subject if line.subject in text else "")
        case LineKind.RECOVERY if line.subject == "Recovery roll":
            return Cue("launch", on=who)
        case LineKind.RECOVERY if text.endswith("makes it back!"):
            return Cue("recover", on=who)
        case LineKind.KNOCKOUT:
            return Cue("star" if line.subject == "Star Finish" else "knockout", on=who)
        case LineKind.ARRIVAL if line.subject == "Phase":
            return Cue("phase", on=who, words=line.quote)
        case LineKind.ARRIVAL:
            return Cue("arrive", on=who)
        case LineKind.TERRAIN:
            return Cue("warning" if line.subject == "Warning" else "hazard", words=line.subject)
        case LineKind.ITEM:
            return Cue("drop")
        case LineKind.RESULT:
            return Cue("result", words=text)
    if line.damage:
        return Cue("hurt", on=line.target or who, words=_number(line))
    return Cue("heal", on=line.target or who) if " heals " in text else None


def _number(line: SeenLine) -> str:
    return str(line.damage) if line.damage and str(line.damage) in line.text else ""
