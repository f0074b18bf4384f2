"""`fraylog verify`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from fraylog.cli.output import Failure, JsonFlag, print_json, printable
from fraylog.compute.workers import CORES, Workers
from fraylog.files.exports.verifying import Difference, Verdict, combined, verify, verify_share
from fraylog.settings.limits import MB, Limits

# Each process holds the whole log, and each further one gains less.
MAX_SHARES = 4
# Such a file is checked before another process could start.
SMALL_BYTES = MB // 2


def command(file: Annotated[Path, typer.Argument(help="An export.")], as_json: JsonFlag = False) -> None:
    """Check an export, and decide every recorded entry again with its recorded dice."""
    shares = min(CORES, MAX_SHARES) if file.stat().st_size > SMALL_BYTES else 1
    verdict = asyncio.run(_verify(file.resolve() if shares > 1 else file, shares))
    if as_json:
        print_json(verdict)
    if verdict.differs:
        raise Failure(f"{_named(verdict.differs)} differs: {verdict.differs.detail}.")
    if as_json:
        return
    typer.echo(
        f"The export is whole. Entries: {verdict.entries:,}. Images: {verdict.images:,}. "
        f"Decided again: {verdict.decided:,}. Rolls checked: {verdict.rolls:,}."
    )
    if first := verdict.first_under_other_rules:
        age = "older" if first.cause == "older_rules" else "newer"
        typer.echo(
            f"{_named(first)} was made under {age} rules (revision {first.revision} of {verdict.ruleset}; this is "
            f"{verdict.revision}), and would come out otherwise here: {printable(first.detail)}. "
            f"Such entries keep their outcome; there are {verdict.under_other_rules:,}."
        )
    else:
        typer.echo("Every entry comes out as it was recorded.")


async def _verify(file: Path, shares: int) -> Verdict:
    limit_bytes = Limits().import_unpacked_bytes
    if shares == 1:
        with file.open("rb") as opened:
            return await verify(opened, limit_bytes)
    workers = Workers(shares, niceness=0)
    checks = [workers.run(verify_share, file, limit_bytes, share, shares) for share in range(shares)]
    try:
        return combined(await asyncio.gather(*checks))
    finally:
        await workers.finish()


def _named(difference: Difference) -> str:
    when = f"round {difference.round}" if difference.round else "outside a fight"
    if difference.fight > 1 and difference.round:
        when = f"fight {difference.fight}, {when}"
    return f"Entry {difference.seq} ({when}: {printable(difference.label)})"
