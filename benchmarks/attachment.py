"""Accuracy of attachment on a file of the ppattach corpus (Ratnaparkhi et al. 1994).

Every case counts. One whose preposition the model does not know goes to the noun.
"""

import argparse
from pathlib import Path

import numpy as np

import pong
from pong.acquisition.attachment import PREFERENCE_WEIGHT, Attachment, Decision

WEIGHTS = (0.2, 0.4, 0.6, 0.8, 1.0, 1.2, 1.4, 1.6, 2.0, 3.0)
_TO_THE_NOUN = Decision(0.0, 0.0, -1.0, 0.0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="ppattach's devset to tune, or its test to report")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--scorer")
    parser.add_argument("--tune", action="store_true", help="try weights for the second noun")
    options = parser.parse_args()
    model = pong.open_model(options.model)
    scorer = options.scorer or pong.available_scorers(model)[0]
    attachment = Attachment(model, pong.make_scorer(model, scorer))
    cases = [line.split()[1:] for line in options.cases.read_text(encoding="utf-8").splitlines()]
    decisions = [
        attachment.decide(*case[:4]) if case[2].lower() in attachment.prepositions else _TO_THE_NOUN
        for case in cases
    ]
    to_verb = np.array([case[4] == "V" for case in cases])
    not_of = np.array([case[2].lower() != "of" for case in cases])
    ratio, preference = np.array([(each.ratio, each.preference) for each in decisions]).T
    scores = {
        "always the noun": np.zeros(len(cases)),
        "the verb, except with 'of'": not_of,
        "Hindle and Rooth": ratio,
        f"with the second noun ({scorer})": ratio + preference,
    }
    if options.tune:
        scores |= {f"weight {w}": ratio + preference * w / PREFERENCE_WEIGHT for w in WEIGHTS}
    print(f"Accuracy on all {len(cases)} cases, and on the {not_of.sum()} without 'of'")
    for name, score in scores.items():
        right = (score > 0) == to_verb
        print(f"  {name:32}{right.mean():7.1%}{right[not_of].mean():7.1%}")


if __name__ == "__main__":
    main()
