"""Prints a benchmark's table in the form that the docs hold."""


def print_table(title, columns, rows):
    print(f"\n{title}\n")
    for cells in (columns, ["---"] * len(columns), *rows):
        print("|", " | ".join(map(str, cells)), "|")
