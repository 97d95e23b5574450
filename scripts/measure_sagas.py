"""How sagas come out, for three players and a dozen builds: python -m scripts.measure_sagas"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean, median, quantiles
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.table import Table
from djinn_rules.games import GAMES
from djinn_rules.sagas import picks, standing
from djinn_rules.sagas.standing import told
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import Result, Run
from djinn_tui.commands.verbs.tales import Choose
from djinn_tui.session.next_move import next_move
from djinn_tui.session.waits import Decision, dilemma
from djinn_tui.text.log import narration
from djinn_tui.text.markup.spans import plain
from scripts.figures import Trial
from scripts.quests import played, wins
from scripts.reading import UNHURRIED, minutes
from scripts.saga_players import PLAYERS, Player

PLANNER = "plans ahead"
MOST_STEPS = 600
REPLAYS = 5  # Of each finale, for the builds, since that one fight has most of the luck.
TRAP = 0.1  # So far below pressing on, a stunt is a trap.
# Each spends the whole budget, and is good at one sort of contest at least.
BUILDS = {
    "djinn": [  # Fire, Sand, Stone, Glass and Wish
        "42222", "52221", "33222", "32322", "32232", "43221",
        "42321", "42231", "32223", "33321", "24222", "22242",
    ],
    "swordplay": [  # Strength, Skill, Grace, Wisdom, Bearing and Sorcery
        "444441", "444333", "443442", "344442", "434442", "343443",
        "444324", "334443", "453221", "543221", "335321", "332531",
    ],
}  # fmt: skip


class Record(NamedTuple):
    """What one saga adds to the table."""

    build: str
    table: Table  # At its end.
    pieces: list[str]
    pressed: list[bool]  # For each fight, whether the first course taken was to press on.
    biggest: list[bool]  # And whether that had the biggest figure, gifts apart.
    traps: list[bool]  # For each stunt that a fight opened with.
    trials: list[Trial]
    finale: Table | None = None  # As its fight began.
    minutes: float = 0
    unhurried: float = 0  # The same, for a slower reader.

    @property
    def triumph(self) -> bool:
        return told(self.table)[1].ending == "triumph"


def seated(table: Table, build: str) -> Table:
    game = GAMES[table.game]
    stats = " ".join(f"{stat}={value}" for stat, value in zip(game.stats, build, strict=True))
    return played(table, f"add Hero{table.last_id} {game.kinds[0]} {stats}")


def steps(table: Table, player: Player) -> Iterator[tuple[Result, Decision | None]]:
    """Each step to the saga's end, with any decision that it answered. The beaten are spared."""
    for _ in range(MOST_STEPS):
        if not table.in_tale:
            return
        command: Command | None = next_move(table).command
        decision = dilemma(table)
        if open_now := picks.picks(table):
            command = Choose(open_now.index(player.pick(table, open_now)) + 1)
        elif decision and (option := player.course(decision)):
            command = option.command
        result = Run(table, command or game_commands(table).fates(table)[0].command).finish()
        yield result, decision
        table = result.after
    raise RuntimeError("The saga did not end.")


def play(table: Table, build: str, player: Player, difficulty: str, looks: bool) -> Record:
    """One who `looks` also tries a course of most decisions on other dice, to test its figure."""
    record = Record(build, played(table, f"saga {difficulty}"), [], [], [], [], [])
    rng, opening = Random(table.seed), True
    taken = list(steps(record.table, player))
    for result, decision in taken:
        before, after = result.before, result.after
        if after.running and not before.running:
            opening = True
            if lead := standing.lead_taken(after):
                record.pieces.append(lead.venue.title)
            else:
                record = record._replace(finale=after)
        if decision and opening and looks:
            record.pressed.append(result.text == "fight-on")
        if decision and looks and (len(before.characters) == 2 or (opening and table.seed % 2)):
            courses = [option.course for option in decision.options if option.course]
            at = rng.randrange(len(courses))
            won = wins(evolve(before, seed=rng.getrandbits(32)), decision.options[at].command)
            record.trials.append(Trial(courses[at].way, courses[at].prospect.win, won))
            if opening:
                stunts = [course.prospect.win for course in courses if course.opening]
                record.biggest.append(max(stunts, default=0) <= courses[0].prospect.win)
                record.traps.extend(win < courses[0].prospect.win - TRAP for win in stunts)
        opening = opening and not decision
        record = record._replace(table=after)
    if not looks:
        return record
    plot = told(record.table)[0].plot
    first_page = f"{plot.opening} {plot.chapters[0].text}"
    results = [result for result, _ in taken]
    return record._replace(
        minutes=minutes(first_page, results), unhurried=minutes(first_page, results, UNHURRIED)
    )


def run(
    game: str,
    name: str,
    seeds: range,
    difficulty: str,
    looks: bool = False,
    turns: Sequence[str] = (),
) -> list[Record]:
    """The builds take `turns`. Each pair of sagas is played in one game, by two heroes."""
    records: list[Record] = []
    turns = turns or BUILDS[game]
    for seed in seeds:
        drawn = records[-1].table.drawn if records and seed % 2 else {}
        build = turns[seed % len(turns)]
        table = seated(evolve(GAMES[game].table(), seed=seed, drawn=drawn), build)
        records.append(play(table, build, PLAYERS[name], difficulty, looks))
    return records


def _triumphs(records: Sequence[Record]) -> float:
    return fmean(each.triumph for each in records)


def _report_players(game: str, planned: list[Record], difficulty: str) -> None:
    for name in PLAYERS:
        records = planned if name == PLANNER else run(game, name, range(len(planned)), difficulty)
        endings = Counter(told(each.table)[1].ending for each in records)
        shares = ", ".join(
            f"{end} {count / len(records):.0%}" for end, count in endings.most_common()
        )
        died = fmean(bool(tales_of(each.table).legends) for each in records)
        lead = 100 * (_triumphs(planned) - _triumphs(records))
        print(f"  One who {name}: {shares}; died {died:.0%}; {lead:.0f} points behind", flush=True)


def _report_fights(planned: list[Record]) -> None:
    pressed = [each for record in planned for each in record.pressed]
    print(f"  The planner begins by pressing on in {fmean(pressed):.0%} of {len(pressed)} fights")
    print(f"  No stunt has a bigger figure in {fmean(b for r in planned for b in r.biggest):.0%}")
    print(f"  Stunts that are traps: {fmean(t for record in planned for t in record.traps):.0%}")
    times = quantiles([record.minutes for record in planned], n=20)
    print(
        f"  Minutes: median {times[9]:.0f}, and {times[0]:.0f} to {times[-1]:.0f} for nine in ten"
    )
    print(f"  At {UNHURRIED} words a minute: median {median(r.unhurried for r in planned):.0f}")
    trials = [each for record in planned for each in record.trials]
    for fifth in range(5):
        if within := [each for each in trials if min(4, int(5 * each.shown)) == fifth]:
            shown, won = fmean(each.shown for each in within), fmean(each.won for each in within)
            print(f"  {len(within):>5} courses shown at {shown:.1%} won {won:.1%}")
    twice = sum(len(each.pieces) - len(set(each.pieces)) for each in planned)
    pairs = zip(planned[::2], planned[1::2], strict=False)
    again = [piece in first.pieces for first, second in pairs for piece in second.pieces]
    print(
        f"  Set pieces met twice in one saga: {twice}; in two running: {fmean(again):.0%}",
        flush=True,
    )


def _over_replays(record: Record) -> float:
    """The share of triumphs, if the same finale is played again with other dice."""
    triumphs = [record.triumph]
    for again in range(1, REPLAYS) if record.finale else ():
        assert record.finale
        *_, (last, _) = steps(
            evolve(record.finale, seed=-record.finale.seed * REPLAYS - again), PLAYERS[PLANNER]
        )
        triumphs.append(told(last.after)[1].ending == "triumph")
    return fmean(triumphs)


def first_and_second(game: str) -> list[str]:
    """Turns in which each build is as often second in a pair, which has fewer set pieces left."""
    first, *others = BUILDS[game]
    return [first, *others, *others, first]


def _report_builds(game: str, each: int, difficulty: str) -> None:
    seeds = range(each * len(BUILDS[game]))
    records = run(game, PLANNER, seeds, difficulty, turns=first_and_second(game))
    rates = {b: fmean(_over_replays(r) for r in records if r.build == b) for b in BUILDS[game]}
    print("  Builds:", ", ".join(f"{build} {rate:.0%}" for build, rate in rates.items()))
    spread = 100 * (max(rates.values()) - min(rates.values()))
    print(f"  {spread:.1f} points from best to worst, over {len(records)} sagas", flush=True)


def read(game: str, seed: int, difficulty: str) -> None:
    table = seated(evolve(GAMES[game].table(), seed=seed), BUILDS[game][seed % len(BUILDS[game])])
    for result, _ in steps(played(table, f"saga {difficulty}"), PLAYERS[PLANNER]):
        for entry in narration.narrate(result.step):
            print(plain(entry.line))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--sagas", type=int, default=300, help="for each player")
    parser.add_argument("--each", type=int, default=50, help="sagas for each build")
    parser.add_argument("--difficulty", default="fair")
    parser.add_argument("--planner", action="store_true", help="count only the planner's triumphs")
    parser.add_argument("--read", type=int, metavar="SEED", help="print one saga instead")
    asked = parser.parse_args()
    for game in [asked.game] if asked.game else GAMES:
        if asked.read is not None:
            read(game, asked.read, asked.difficulty)
            continue
        print(game)
        if asked.planner:
            print(f"  {_triumphs(run(game, PLANNER, range(asked.sagas), asked.difficulty)):.0%}")
            continue
        planned = run(game, PLANNER, range(asked.sagas), asked.difficulty, looks=True)
        _report_fights(planned)
        _report_players(game, planned, asked.difficulty)
        _report_builds(game, asked.each, asked.difficulty)


if __name__ == "__main__":
    main()
