import gzip
import lzma
import os

import pytest

from pong import InputError
from pong.corpus.conllu import ROOT, read_conllu
from pong.corpus.ngrams import holds_ngrams, parse_line, read_ngrams
from pong.corpus.text import find_files, read_blocks, read_documents

TEXT = "The café’s owner baked a crème brûlée.\n\n“Delicious,” said her fiancé.\nWe agreed.\n"
BINARY = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8


def read(path, size=1000):
    return "".join(read_blocks(path, size))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(write, encoding, line_end):
    assert read(write("a.txt", TEXT.replace("\n", line_end).encode(encoding))) == TEXT


@pytest.mark.parametrize(("name", "pack"), [("a.txt.gz", gzip.compress), ("A.XZ", lzma.compress)])
def test_compressed_text_is_read_unless_it_is_cut_short(write, name, pack):
    assert read(write(name, pack(TEXT.encode()))) == TEXT
    with pytest.raises(InputError, match="damaged or cut short"):
        read(write(name, pack(TEXT.encode())[:-12]))


def test_a_character_may_straddle_the_part_that_decides_the_encoding(write):
    text = "a" + "é" * 600_000
    assert read(write("a.txt", text), 10**6) == text


def test_a_late_change_of_encoding_is_refused(write):
    with pytest.raises(InputError, match="not all in one encoding"):
        read(write("a.txt", b"Plain words.\n" * 100_000 + "café\n".encode("cp1252")), 10**6)


def test_blocks_end_at_line_ends_but_a_long_line_is_cut(write):
    assert list(read_blocks(write("a", "one two\nthree\nfour"), 5)) == [
        "one two\n",
        "three\n",
        "four",
    ]
    assert [len(block) for block in read_blocks(write("b", "x" * 50), 10)] == [20, 20, 10]


def test_documents_lie_between_blank_lines(write):
    assert list(read_documents(write("a", "\none\ntwo\n \n\nthree"))) == ["one\ntwo", "three"]


def test_a_folder_gives_its_text_files_once_each_and_names_the_rest(write, tmp_path):
    wanted = [write("a.txt", TEXT), write("deep/b.txt.gz", gzip.compress(b"Hello."))]
    write(".git/config", TEXT), write("picture.png", BINARY), write("out/c.txt", TEXT)
    notes = []
    assert find_files([tmp_path, wanted[0]], notes.append, [tmp_path / "out"]) == wanted
    assert len(notes) == 1
    assert "picture.png is not plain text" in notes[0]


def test_a_missing_file_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="no file or folder called"):
        find_files([tmp_path / "absent"])
    with pytest.raises(InputError, match="holds no text files"):
        find_files([tmp_path])


if hasattr(os, "mkfifo"):

    def test_a_pipe_is_refused_as_it_cannot_be_read_twice(tmp_path):
        os.mkfifo(tmp_path / "pipe")
        with pytest.raises(InputError, match="is a pipe"):
            find_files([tmp_path / "pipe"])


@pytest.mark.parametrize(
    "lines",
    [
        "eat the cake\t30\n<S> eat the cake\t9\n",
        "eat the cake\t1999\t10\t9\t3\neat the cake\t2000\t20\t18\t4\n",
        "eat the cake\t1999\t10\t3\neat the cake\t2000\t20\t4\neat_VERB the cake\t2000\t20\t4\n",
        "eat the cake\t1999,10,3\t2000,20,4\r\neat the _NOUN_\t2000,20,4\r\neat=>cake\t2000,5,1",
    ],
    ids=["Web 1T", "Books 2009", "Books 2012", "Books 2020"],
)
def test_each_layout_of_ngrams_gives_the_same_count(write, lines):
    path = write("grams", lines)
    (batch,) = read_ngrams(path, 1000, pytest.fail)
    assert holds_ngrams(path)
    assert (set(batch.grams), sum(batch.counts)) == ({"eat the cake"}, 30)


@pytest.mark.parametrize("line", ["a b", "a b\t-1", "a b\t1.5", "a b c d e f\t1", "a\t1,234,567"])
def test_what_is_not_a_counted_ngram(line):
    assert parse_line(line) is None


def test_bad_ngram_lines_are_reported_without_flooding(write):
    notes = []
    batches = list(read_ngrams(write("grams", "a b\t1\n" + "broken\n" * 8), 10, notes.append))
    assert [gram for batch in batches for gram in batch.grams] == ["a b"]
    assert len(notes) == 6
    assert "line 2" in notes[0]
    assert "3 more" in notes[-1]


@pytest.mark.parametrize("line", ["eat cake,120", '"eat cake";"120"', "eat cake\t1,200"])
def test_counts_in_another_layout_are_not_silently_taken_for_text(write, line):
    notes = []
    assert not holds_ngrams(write("grams", f"{line}\n" * 3), notes.append)
    assert "a count in plain digits" in notes[0]


def test_running_text_is_not_taken_for_ngrams(write):
    assert not holds_ngrams(write("a", TEXT + "Chapter one\t1\n"), pytest.fail)
    assert not holds_ngrams(write("empty", ""))


CONLLU = """# text = Don't
1-2 Don't _ _ _ _ _ _ _ _
1 Do do AUX VB _ 0 root _ _
2 n't not PART RB _ 1 advmod _ _
2.1 go go VERB VB _ _ _ _ _
""".replace(" ", "\t")


def test_conllu_skips_comments_multiword_tokens_and_empty_nodes(write):
    first, second = read_conllu(write("a.conllu", f"{CONLLU}\n\n{CONLLU}"))
    assert first == second
    assert (first.forms, first.tags, first.heads) == (["Do", "n't"], ["VB", "RB"], [ROOT, 0])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tRB\t", "\t_\t", "line 4: expected the ten"),
        ("\tPART", "", "line 4: expected the ten"),
        ("\t1\tadvmod", "\t7\tadvmod", "HEAD points outside"),
    ],
)
def test_bad_conllu_names_the_line(write, old, new, message):
    with pytest.raises(InputError, match=message):
        list(read_conllu(write("a.conllu", CONLLU.replace(old, new))))
