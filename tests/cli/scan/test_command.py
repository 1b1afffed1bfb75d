"""`familles scan`, from real image files to the collection."""

import io
import os
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pexpect
import pytest
from PIL import Image, ImageFilter

from benchmarks.scenes.simple import EXAMPLES, PLAIN
from collection.album.pictures import card_picture
from collection.vision import geometry
from collection.vision.photos import open_photo
from collection.vision.retakes import example_photos
from tests.vision import drawn

ODD = (5, 12, 40)


def verdicts(photo):
    return sorted((card["verdict"], card["number"]) for card in photo["cards"])


@pytest.fixture
def contradicting(familles, photo_file):
    """Three cards that are read well, and are doubtful whatever the models' confidence."""
    familles("catalog", "family", 12, 31, 59, "--yes")
    return photo_file("table.jpg", 10, 32, 58)


def test_a_photo_adds_its_cards_and_confirms_their_families(familles, owned, photo_file):
    result = familles("scan", photo_file("été.jpg", 10, 11, 12, 12), "--json")
    (photo,) = result.json["photos"]
    assert (result.status, photo["status"], result.json["added"]) == (0, "read", [10, 11, 12, 12])
    assert {tuple(card["family"]) for card in photo["cards"]} == {(10, 11, 12)}
    assert (owned(), result.json["new"]) == ({10: 1, 11: 1, 12: 2}, [10, 11, 12])
    assert familles("scan", photo_file("b.jpg", 12, 13, seed="b"), "--json").json["new"] == [13]
    familles("collection", "undo")
    families = familles("catalog", "show", "--json").json["families"]
    assert [f["cards"] for f in families if f["status"] == "confirmed"] == [[10, 11, 12]]


def test_quads_are_in_the_pixels_that_a_viewer_shows(familles, table, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    table(12).save(tmp_path / "plain.png")
    table(12).rotate(90, expand=True).save(tmp_path / "turned.png", "JPEG", exif=exif)
    photos = familles("scan", tmp_path, "--json", "--again").json["photos"]
    plain, turned = (geometry.as_quad(photo["cards"][0]["quad"]) for photo in photos)
    assert np.abs(plain - turned).max() < 0.1 * min(geometry.size(plain))


def test_a_card_gets_its_own_upright_picture(familles, table, tmp_path, store):
    table(12).rotate(180).save(tmp_path / "table.png")
    familles("scan", tmp_path / "table.png")
    picture = Image.open(io.BytesIO(card_picture(store, 12)))
    red, green, blue = picture.getpixel((picture.width // 6, picture.height // 8))
    assert picture.height > picture.width
    assert blue > 2 * red and blue > 1.5 * green  # The banner, which is at the top.


def test_a_messengers_copy_is_already_scanned(familles, owned, photo_file, tmp_path):
    original = photo_file("table.jpg", 10, 11, 12)
    Image.open(original).resize((800, 600)).save(tmp_path / "IMG-WA0001.jpg", quality=45)
    familles("scan", original)
    result = familles("scan", tmp_path / "IMG-WA0001.jpg")
    assert result.status == 0
    assert "Already scanned, as “table.jpg”" in result.out and "--again" in result.out
    assert owned() == {10: 1, 11: 1, 12: 1}


def test_without_a_terminal_a_retake_is_listed_and_not_added(familles, owned, photo_file):
    familles("scan", photo_file("first.jpg", 10, 11, 12, 31))
    result = familles("scan", photo_file("second.jpg", 10, 11, 12, 31, shot=1))
    assert "10, 11, 12 and 31" in result.out and "familles serve" in result.out
    assert owned() == {10: 1, 11: 1, 12: 1, 31: 1}


def test_a_bad_file_is_named_and_spoils_no_other(familles, photo_file, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a photo")
    paths = [tmp_path / "notes.jpg", photo_file("table.jpg", 12), tmp_path / "gone.jpg"]
    result = familles("scan", *paths, "--json")
    assert (result.status, result.json["added"]) == (1, [12])
    assert [photo["status"] for photo in result.json["photos"]] == ["failed", "read", "failed"]
    assert "not a photo" in result.json["photos"][0]["error"]
    assert "gone.jpg: There is no such file" in result.err


def test_a_recount_with_a_bad_file_still_answers_in_json(familles, owned, photo_file):
    familles("collection", "add", 70)
    result = familles("scan", photo_file("table.jpg", 12), "gone.jpg", "--replace", "--json")
    assert (result.status, result.json["added"], owned()) == (1, [], {70: 1})


@pytest.mark.parametrize("size", [(640, 480), (1, 1), (3000, 2), (20, 900)])
def test_a_photo_with_no_card_says_so(familles, tmp_path, home, size):
    Image.new("RGB", size, "tan").save(tmp_path / "table.jpg")
    result = familles("scan", tmp_path / "table.jpg", "--annotate", tmp_path / "out")
    assert (result.status, home.exists()) == (1, False)
    assert "No card was seen" in result.out


def test_cards_seen_and_not_read_are_counted_with_advice(familles, table, tmp_path):
    table(10, 31).filter(ImageFilter.GaussianBlur(7)).save(tmp_path / "table.png")
    result = familles("scan", tmp_path / "table.png")
    assert "2 cards seen, 0 read" in result.out


def test_a_dry_run_changes_nothing(familles, photo_file, home):
    result = familles("scan", photo_file("table.jpg", 12), "--dry-run", "--json")
    assert (result.json["added"], verdicts(result.json["photos"][0])) == ([], [("sure", 12)])
    assert not home.exists()


def test_outlined_photos_never_overwrite(familles, owned, photo_file, tmp_path):
    photos = photo_file("a/table.jpg", 12), photo_file("b/table.jpg", 10, 11, 12)
    command = ("scan", *photos, "--again", "--annotate", tmp_path / "out")
    assert familles(*command).status == 0
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["table-2.annotated.jpg", "table.annotated.jpg"]
    outlined = np.asarray(Image.open(tmp_path / "out" / names[1])).astype(int)
    assert (np.abs(outlined - (60, 220, 90)).max(axis=2) < 25).mean() > 0.005
    assert "--force" in familles(*command).err
    assert owned()[12] == 2
    assert familles(*command, "--force").status == 0


def test_a_scan_that_overturns_the_assumption_says_how_to_go_on(familles, photo_file):
    result = familles("scan", photo_file("table.jpg", 12, 40, families=(ODD,)))
    assert "confirm family 5-12-40" in result.out and "familles collection undo" in result.out


def test_the_two_other_numbers_are_checked_against_the_catalog(familles, photo_file):
    path = photo_file("table.jpg", 12, 31, families=(ODD,), layout=replace(PLAIN, others_only=True))
    assert familles("scan", path, "--json").json["added"] == [31]


def test_the_examples_make_a_deck_and_teach_nothing(familles):
    result = familles("scan", *example_photos(), "--json")
    assert result.json["added"] == sorted(n for cards, *_ in EXAMPLES.values() for n in cards)
    deck = familles("deck", "build", "--json").json
    assert [family["status"] for family in deck["families"]] == ["assumed"] * 8


def test_nor_does_a_copy_of_an_example(familles, tmp_path):
    Image.open(example_photos()[0]).resize((1280, 960)).save(tmp_path / "copy.jpg")
    assert familles("scan", tmp_path / "copy.jpg", "--json").json["added"]
    assert "confirmed" not in familles("catalog", "show", "--json").out


@pytest.mark.parametrize("together", [False, True])
def test_once_the_set_is_known_an_example_is_asked_about(familles, owned, photo_file, together):
    ours, example = photo_file("table.jpg", 10, 41, seed="ours"), example_photos()[2]
    if not together:
        familles("scan", ours)
    answer = familles("scan", example, ours, "--json").json
    assert {card["doubt"] for card in answer["photos"][0]["cards"]} == {"unlike"}
    assert owned() == {10: 1, 41: 1}


def test_printed_stand_ins_are_never_added(familles, owned, tmp_path):
    import pypdfium2

    familles("collection", "add", "10 11 31 32 40 41 58 59")
    familles("deck", "build", "--stand-ins")
    familles("deck", "print", tmp_path / "sheet.pdf")
    page = pypdfium2.PdfDocument(tmp_path / "sheet.pdf")[0]
    page.render(scale=2).to_pil().save(tmp_path / "sheet.png")
    result = familles("scan", tmp_path / "sheet.png", "--json")
    numbered = [card for card in result.json["photos"][0]["cards"] if card["number"]]
    assert verdicts({"cards": numbered}) == [("stand_in", n) for n in (12, 33, 42, 60)]
    one = numbered[0]
    corners = np.array(one["quad"])
    around = (*corners.min(axis=0) - 5, *corners.max(axis=0) + 5)
    drawn.table(Image.open(tmp_path / "sheet.png").crop(around)).save(tmp_path / "one.png")
    named = familles("scan", tmp_path / "one.png", "--is", one["number"], "--json").json
    assert (named["added"], named["taught"]) == ([], "not_of_the_set")
    assert len(owned()) == 8
    assert "confirmed" not in familles("catalog", "show", "--json").out


def test_without_a_terminal_doubtful_cards_are_listed(familles, owned, contradicting):
    result = familles("--lang", "fr", "scan", contradicting)
    assert "3 cartes vues." in result.out
    assert "32 et 58" in result.out.replace("\xa0", " ") and "familles serve" in result.out
    assert (result.status, owned()) == (0, {})


def test_in_a_terminal_each_is_accepted_corrected_or_skipped(terminal, owned, contradicting):
    child = terminal("scan", contradicting)
    for _ in range(3):
        child.expect(r"Card (\d+) seems")
        answers = {"10": ["y"], "32": ["99", "33"], "58": [""]}[child.match[1]]
        child.expect(r"Picture: (\S+)\r")
        assert Image.open(Path(child.match[1])).height > 100
        for answer in answers:
            child.expect("Enter to skip:")
            child.sendline(answer)
    child.expect(pexpect.EOF)
    assert owned() == {10: 1, 33: 1}


@pytest.mark.parametrize(("answer", "copies"), [("s", 1), ("d", 2), ("", 1)])
def test_a_doubtful_card_typed_meanwhile_counts_again_only_as_a_double(
    familles, terminal, owned, photo_file, answer, copies
):
    familles("catalog", "family", 12, 31, 59, "--yes")
    familles("scan", photo := photo_file("table.jpg", 10, 40))
    assert "familles serve" in familles("scan", photo).out
    familles("collection", "add", 10)
    child = terminal("scan", photo)
    child.expect("Enter to skip:")
    child.sendline("y")
    child.expect("the same card:")
    child.sendline(answer)
    child.expect(pexpect.EOF)
    assert owned() == {10: copies, 40: 1}


def test_an_interrupted_review_adds_nothing(terminal, owned, contradicting):
    child = terminal("scan", contradicting)
    child.expect("Enter to skip:")
    child.sendline("y")
    child.expect("Enter to skip:")
    child.sendintr()
    child.expect(pexpect.EOF)
    assert (child.wait(), owned()) == (130, {})


def test_a_recount_lists_what_it_would_remove_and_a_script_needs_yes(familles, owned, photo_file):
    familles("collection", "add", "10 11 70")
    command = ("scan", photo_file("table.jpg", 10, 40), "--replace", "--json")
    refused = familles(*command)
    assert (refused.status, refused.json["removed"], owned()) == (1, [], {10: 1, 11: 1, 70: 1})
    assert "11 and 70" in refused.err and "--yes" in refused.err
    assert (familles(*command, "--yes").json["removed"], owned()) == ([11, 70], {10: 1, 40: 1})


@pytest.mark.parametrize(("agreed", "left"), [("", {10: 1, 70: 1}), ("y", {10: 1, 40: 1})])
def test_enter_removes_no_card_from_a_recount(familles, terminal, owned, photo_file, agreed, left):
    familles("catalog", "family", 12, 31, 59, "--yes")
    familles("collection", "add", "10 70")
    child = terminal("scan", photo_file("table.jpg", 10, 40), "--replace")
    child.expect("Enter to skip:")
    child.sendline("")
    child.expect("would remove card 70.")
    child.sendline(agreed)
    child.expect(pexpect.EOF)
    assert owned() == left


def test_a_question_that_was_skipped_comes_back_with_its_photo(
    familles, terminal, owned, photo_file
):
    familles("catalog", "family", 12, 31, 59, "--yes")
    familles("scan", photo := photo_file("table.jpg", 10, 40))
    child = terminal("scan", photo)
    child.expect("Enter to skip:")
    child.sendline("y")
    child.expect(pexpect.EOF)
    assert owned() == {10: 1, 40: 1}


@pytest.mark.parametrize(("answer", "copies"), [("d", 2), ("s", 1)])
def test_a_retake_is_doubles_or_the_same_cards(terminal, owned, photo_file, answer, copies):
    child = terminal("scan", *(photo_file(f"{n}.jpg", 10, 11, 12, shot=n) for n in (0, 1)))
    child.expect("the same cards:")
    child.sendline(answer)
    child.expect(pexpect.EOF)
    assert owned() == dict.fromkeys([10, 11, 12], copies)


def test_a_blurred_shot_then_a_sharp_turned_one_count_each_card_once(familles, owned, tmp_path):
    example = Image.open(example_photos()[2])
    example.filter(ImageFilter.GaussianBlur(3.6)).save(tmp_path / "blurred.jpg", quality=90)
    example.rotate(3, Image.Resampling.BICUBIC).save(tmp_path / "sharp.jpg", quality=90)
    assert familles("scan", tmp_path / "blurred.jpg", "--json").json["added"]
    familles("scan", tmp_path / "sharp.jpg")
    assert owned() == dict.fromkeys(EXAMPLES["3-touching"][0], 1)


def test_three_cards_shot_twice_count_once(familles, photo_file):
    shots = [photo_file(f"{shot}.jpg", 10, 11, 12, shot=shot) for shot in (0, 1)]
    answer = familles("scan", *shots, "--json").json
    assert answer["added"] == [10, 11, 12]
    assert [card["doubt"] for card in answer["photos"][1]["cards"]] == ["retake"] * 3


def test_a_sliver_of_a_picture_spoils_no_other(familles, photo_file, tmp_path):
    Image.new("RGB", (60000, 2), "tan").save(tmp_path / "sliver.png")
    result = familles("scan", photo_file("table.jpg", 12), tmp_path / "sliver.png", "--json")
    assert result.json["added"] == [12]


def test_a_mirrored_photo_is_read_and_said_to_be(familles, owned, table, tmp_path):
    table(10, 11, 12).transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(tmp_path / "mirror.jpg")
    assert "mirrored" in familles("scan", tmp_path / "mirror.jpg").out
    assert owned() == {10: 1, 11: 1, 12: 1}


def test_a_waiting_photo_is_private_and_keeps_no_location(familles, table, home, tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x8825] = 6, {1: "N", 2: (48.0, 51.0, 24.0), 27: b"Paris"}
    blurred = table(10, 31).filter(ImageFilter.GaussianBlur(7)).rotate(90, expand=True)
    for name in ("table.jpg", "table.png", "table.webp"):
        blurred.save(tmp_path / name, exif=exif, xmp=b"<x>Paris</x>", comment="Paris")
        if name == "table.jpg":  # A phone's "live" photo has a video after its end.
            (tmp_path / name).write_bytes((tmp_path / name).read_bytes() + b"ftyp Paris")
        assert b"Paris" in (tmp_path / name).read_bytes()
        familles("scan", tmp_path / name, "--again")
    kept = list((home / "waiting-photos").iterdir())
    assert [open_photo(path).size for path in kept] == [(1200, 900)] * 3
    assert not any(b"Paris" in path.read_bytes() for path in home.rglob("*.*"))
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in (*kept, kept[0].parent)} == {0}


def test_where_opencv_does_not_load_the_way_out_is_named(familles, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    result = familles("scan", "table.jpg")
    assert (result.status, "Media Feature Pack" in result.err) == (1, True)
