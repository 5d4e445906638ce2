import pytest

import pong

CLEAN = "relation\ttarget\trelative\trating\ndobj\teat\tcafé\t7.5\nnn\tnull\ttrue\t1\n"
EXPECTED = [pong.Rating("dobj", "eat", "café", 7.5), pong.Rating("nn", "null", "true", 1)]


def read(tmp_path, data, **options):
    (path := tmp_path / "ratings.tsv").write_bytes(
        data if isinstance(data, bytes) else data.encode()
    )
    return pong.read_ratings(path, **options)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\t", ","),
        CLEAN.replace("\t", ";").replace(".", ","),
        CLEAN.replace("eat", '" eat "').replace("dobj", "DOBJ").replace("target", " Target"),
        "My ratings\n\n" + CLEAN.replace("\n", "\t\n\n"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read(tmp_path, saved) == EXPECTED


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("dobj\teat\n", "Line 4: the relative is missing"),
        ("dobj\teat\tpie\tgood\n", "Line 4: the rating 'good' is not a number"),
        ("dobj\teat\tpie\tnan\n", "Line 4: the rating 'nan'"),
        ("object\teat\tpie\t3\n", "Line 4: 'object' is not a relation"),
        ("dobj\teat\tpie\t3\t4\n", "Line 4: there are more cells"),
    ],
)
def test_a_bad_row_is_named_and_can_be_skipped(tmp_path, row, complaint):
    with pytest.raises(pong.InputError, match=complaint):
        read(tmp_path, CLEAN + row)
    notes = []
    assert read(tmp_path, CLEAN + row, bad_row=notes.append) == EXPECTED
    assert len(notes) == 1


def test_an_unclosed_quote_does_not_swallow_the_file(tmp_path):
    with pytest.raises(pong.InputError, match="Line 2: a quotation mark"):
        read(tmp_path, CLEAN.replace("eat", '"eat'))


def test_a_missing_column_is_named(tmp_path):
    with pytest.raises(pong.InputError, match="relation, target, relative, rating"):
        read(tmp_path, CLEAN.replace("rating", "mark"))
