"""Commands for the people of a campaign."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import console
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.settings import Role
from annotator.domain.tables import Table
from annotator.domain.wording import listed

app = typer.Typer(help="Add, list, change and remove the campaign's people.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME")]
Languages = Annotated[str, typer.Option(help="The languages that they work in: ar,en.")]
Roles = Annotated[str, typer.Option(help=f"Any of {','.join(Role)}.")]
Cap = Annotated[
    int | None, typer.Option(min=0, help="The most summaries to judge. 0: the project's cap.")
]


def roles_named(listing: str) -> tuple[Role, ...]:
    names = console.names(listing.casefold())
    if unknown := [name for name in names if name not in list(Role)]:
        raise AnnotatorError(f'"{unknown[0]}" is not a role. The roles are {listed(Role)}.')
    return tuple(map(Role, names))


@app.command()
def add(
    file: console.File, name: Name, languages: Languages = "", roles: Roles = "", cap: Cap = None
) -> None:
    """Add a person."""
    from annotator.project.records import people
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        codes = console.language_codes(languages)
        person = people.add(project, name, codes, roles_named(roles), cap or 0)
    console.tell(f"Added {person.name}.")
    if not (person.languages and person.roles):
        console.warn(people.NEEDS)


@app.command()
def edit(
    file: console.File,
    name: Name,
    rename: Annotated[str, typer.Option(help="A new name.")] = "",
    languages: Languages = "",
    roles: Roles = "",
    cap: Cap = None,
    active: Annotated[
        bool | None,
        typer.Option("--active/--inactive", help="`assign` frees an inactive person's open work."),
    ] = None,
) -> None:
    """Change a person, or mark them as having dropped out."""
    from annotator.project.records import people
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        person = people.named(project, name)
        changed = replace(
            person,
            name=rename or person.name,
            languages=tuple(console.language_codes(languages)) or person.languages,
            roles=roles_named(roles) or person.roles,
            active=person.active if active is None else active,
            cap=person.cap if cap is None else cap,
        )
        console.tell(f"Updated {people.update(project, changed).name}.")


@app.command()
def remove(file: console.File, name: Name) -> None:
    """Remove a person who was never given work and has done none."""
    from annotator.project.records import people
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        people.remove(project, person := people.named(project, name))
    console.tell(f"Removed {person.name}.")


@app.command("import")
def import_table(
    file: console.File,
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="name, languages, roles")],
    encoding: console.Encoding = "",
) -> None:
    """Add people from a table. A known name gains the row's languages and roles."""
    from annotator.project.records import people
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        console.tell(people.import_people(project, [table], encoding))


@app.command("list")
def list_people(file: console.File, as_json: console.Json = False) -> None:
    """List the people."""
    from annotator.project.records import consents, people
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        everyone, accepted = people.everyone(project), consents.on_record(project)
        asks = bool(accepted or project.settings.consent)
    if as_json:
        more = ({"consent": accepted.get(person.id)} if asks else {} for person in everyone)
        fields = ({k: v for k, v in asdict(p).items() if k != "id"} for p in everyone)
        console.print_json([own | extra for own, extra in zip(fields, more, strict=True)])
    else:
        rows = tuple(
            (
                *people.described(p),
                "yes" if p.active else "no",
                *[str(accepted.get(p.id, "–"))] * asks,
            )
            for p in everyone
        )
        console.print_table(Table("People", (*people.COLUMNS, "Active", *["Consent"] * asks), rows))
