"""Print the pseudo-disambiguation tables of docs/evaluation.md, for the shipped model."""

import click

import pong

DRAWS = 4


def table(header, rows):
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |")
    print()


def percent(fraction):
    return f"{100 * fraction:.1f}"


def summary(report):
    rows = []
    for name, result in report.results.items():
        low, high = map(percent, result.average.intervals["f_score"])
        figures = [percent(getattr(result.average, metric)) for metric in pong.METRICS]
        rows.append([pong.SCORERS[name].title, *figures, f"{low} to {high}"])
    table(["Scorer", "Precision", "Coverage", "Recall", "F-score", "95% interval of F"], rows)


@click.command(help=__doc__)
@click.option("--seed", default=2012, show_default=True)
@click.option("--targets", default=100, show_default=True)
def main(seed, targets):
    model = pong.open_model()

    def run(protocol, scorers, names=False):
        draws = (
            pong.draw_tuples(
                model, targets=targets, seed=seed + each, protocol=protocol, names=names
            )
            for each in range(DRAWS)
        )
        tuples = list(dict.fromkeys(each for drawn in draws for each in drawn))
        print(f"{protocol}{', with names' * names}: {len(tuples):,} tuples\n")
        summary(report := pong.evaluate(model, tuples, scorers))
        return report

    report = run("paper", list(pong.SCORERS))
    main_results = {name: report.results[name] for name in pong.DEFAULT_SCORERS}
    titles = [pong.SCORERS[name].title for name in main_results]
    results = main_results.values()
    by_relation = [
        [r, *(percent(e.relations[r].f_score) for e in results)] for r in pong.TEST_RELATIONS
    ]
    table(["F-score", *titles], by_relation)
    kinds = report.results["pong"].errors
    errors = [[k, *(percent(e.errors[k] / len(report.tuples)) for e in results)] for k in kinds]
    table(["Errors, % of tuples", *titles], errors)
    for test in report.tests:
        if test.metric == "f_score" and {test.first, test.second} <= set(main_results):
            print(f"{test.first} - {test.second}: {percent(test.difference)}, p = {test.p:.2g}")
    run("matched", list(pong.SCORERS))
    run("paper", pong.DEFAULT_SCORERS, names=True)


if __name__ == "__main__":
    main()
