"""Prints results as Markdown tables, and keeps count of missed targets."""

import operator

missed = []


def table(title, *header):
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(text, cells))} |", flush=True)


def text(cell):
    if isinstance(cell, str):
        return cell
    return f"{cell:,.0f}" if abs(cell) >= 100 else f"{cell:.3g}"


def judged(name, value, relation, target):
    """Return a cell that shows the value beside its target."""
    met = {"≥": operator.ge, "≤": operator.le}[relation](value, target)
    if not met:
        missed.append(f"{name}: {text(value)}, not {relation} {text(target)}")
    return f"{text(value)} ({relation} {text(target)}{'' if met else ', MISSED'})"


def target(name, value, relation, limit):
    row(name, judged(name, value, relation, limit))
