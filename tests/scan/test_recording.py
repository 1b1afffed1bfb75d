"""What a scan adds, remembers and teaches, once its photos are read."""

from dataclasses import replace
from functools import partial
from sqlite3 import connect

import pytest

from collection.album.albums import open_album
from collection.album.pictures import card_picture, pictured_cards, samples
from collection.core.cards import NoSuchCard
from collection.scan import storage as shots
from collection.scan.families import mark_contradictions
from collection.scan.opening import open_review, photo_part
from collection.scan.recording import (
    Arrival,
    Scan,
    lesson_of,
    record_scan,
    rehearse_scan,
    review_scan,
    settle,
)
from collection.scan.review import IncompleteRecount, NoSuchQuestion, Review
from collection.store import database
from collection.store.errors import StoreError
from collection.vision.errors import PhotoDamaged
from collection.vision.results import Doubt, PhotoStatus, ScannedPhoto

ODD, OTHER_ODD = (5, 12, 40), (7, 20, 61)


@pytest.fixture
def reviewed(store):
    def scan(*photos, owner=None, **flags):
        marked = mark_contradictions(list(photos), open_album(store, None).catalog)
        return Scan(owner, list(map(Arrival, marked)), **flags)

    return scan


@pytest.fixture
def shown(store):
    """The photos under review, by name."""
    return lambda owner=None: {seen.photo.name: seen for seen in open_review(store, owner).shown}


@pytest.fixture
def known(store):
    def cards():
        with store.reading() as transaction:
            return samples(transaction)

    return cards


def giving(scan, place, number, photo=0):
    return partial(Review.answer, key=scan.keys[photo], place=place, number=number)


def teaching(photo, colour="red"):
    cards = (
        replace(c, sample=f"{c.number} in {photo.name}".encode(), colour=colour)
        for c in photo.cards
    )
    return replace(photo, cards=tuple(cards))


@pytest.fixture
def record(store, reviewed):
    return lambda *photos, **options: record_scan(store, reviewed(*photos, **options))


@pytest.fixture
def cards(store):
    return lambda owner=None: open_album(store, owner).holdings.copies()


@pytest.fixture
def confirmed(store):
    return lambda: sorted(open_album(store, None).catalog.confirmed)


def statuses(report):
    return [photo.status.value for photo in report.photos]


def test_sure_cards_count_with_their_doubles_and_doubtful_ones_do_not(record, seen, cards):
    record(seen("a", 12, 12, 31, doubtful=[40]), seen("b", 12))
    assert cards() == [12, 12, 12, 31]


def test_one_undo_takes_back_cards_families_pictures_and_memory(
    record, seen, cards, confirmed, familles, store
):
    record(seen("a", 12), seen("b", 31))
    familles("collection", "undo")
    assert (cards(), confirmed(), pictured_cards(store)) == ([], [], {})
    familles("collection", "redo")
    assert statuses(record(seen("a", 12))) == ["already_scanned"]
    familles("collection", "undo")
    assert statuses(record(seen("a", 12))) == ["read"]


def test_a_photo_counts_once_for_each_owner_until_again(record, seen, cards):
    photo, copy = seen("a", 12), seen("copy", 12, looks="a")
    assert statuses(record(photo, copy)) == ["read", "already_scanned"]
    assert record(copy).outcome is None
    record(photo, owner="Léa")
    record(photo, again=True)
    assert (cards(), cards("lea")) == ([12, 12], [12])


def test_photos_from_a_stand_differ_by_their_numbers(record, seen, cards):
    record(seen("a", 12), seen("b", 13, looks="a"))
    assert cards() == [12, 13]


def test_a_photo_that_gave_nothing_can_be_scanned_again(record, seen):
    record(seen("a", doubtful=[12]), seen("b", 31))
    assert statuses(record(seen("a", doubtful=[12]))) == ["read"]


def test_two_scans_of_one_photo_at_once_count_it_once(store, reviewed, seen, cards):
    first, second = reviewed(seen("a", 12)), reviewed(seen("a", 12))
    record_scan(store, first)
    assert statuses(record_scan(store, second)) == ["already_scanned"]
    assert cards() == [12]


def test_a_retake_adds_only_what_the_first_shot_missed(record, seen, cards):
    record(seen("a", 1, 2, 3, 4))
    (second,) = record(seen("b", 1, 2, 3, 4, 4, 50)).reviews
    assert (second.cards_at(second.retaken).copies(), second.photo.earlier) == ([1, 2, 3, 4], "a")
    assert cards() == [1, 2, 3, 4, 4, 50]


def test_a_retake_of_four_is_known_with_one_of_them_in_doubt(record, seen, cards):
    record(seen("a", 1, 2, 3, 4))
    record(seen("b", 1, 2, 3, doubtful=[4]))
    assert cards() == [1, 2, 3, 4]


def test_a_card_settled_by_hand_is_not_counted_again_by_a_retake(store, reviewed, seen, cards):
    first = reviewed(seen("a", 1, 2, 3, 4, 60, doubtful=[50]))
    record_scan(store, first)
    settle(store, None, giving(first, 5, 50))
    second = reviewed(seen("b", 1, 2, 3, 4, 50, doubtful=[60, 70]))
    second.answers = [giving(second, 5, 60), giving(second, 6, 70)]
    record_scan(store, second)
    assert cards() == [1, 2, 3, 4, 50, 60, 70]


@pytest.mark.parametrize("poor_first", [False, True])
@pytest.mark.parametrize("sure", [(1, 2, 3, 4), (1, 2, 3, 4, 5, 6)])
def test_a_card_corrected_to_one_that_the_other_shot_counted_counts_once(
    store, reviewed, seen, shown, cards, sure, poor_first
):
    poor, good = reviewed(seen("poor", *sure, doubtful=[33, 34])), reviewed(seen("good", 38, *sure))
    for scan in (poor, good) if poor_first else (good, poor):
        record_scan(store, scan)
    (repeat,) = settle(store, None, giving(poor, len(sure), 38)).repeats
    assert (cards(), repeat.counted_in) == ([*sure, 38], "good")
    assert shown()["poor"].doubtful == [len(sure) + 1]
    settle(store, None, giving(poor, len(sure) + 1, 38))
    assert cards() == [*sure, 38, 38]


def test_the_fourth_card_of_a_retake_may_be_misread(store, record, reviewed, seen, cards):
    record(seen("a", 1, 2, 3, 38))
    scan = reviewed(seen("b", 1, 2, 3, doubtful=[33]))
    scan.answers = [giving(scan, 3, 38)]
    record_scan(store, scan)
    assert cards() == [1, 2, 3, 38]


def test_a_card_corrected_on_another_table_is_another_copy(store, record, reviewed, seen, cards):
    record(seen("a", 1, 2, 3, 38))
    scan = reviewed(seen("b", 1, 50, doubtful=[33]))
    scan.answers = [giving(scan, 2, 38)]
    record_scan(store, scan)
    assert cards() == [1, 1, 2, 3, 38, 38, 50]


def test_a_retake_may_be_other_copies(store, record, reviewed, seen, cards):
    record(seen("a", 1, 2, 3, 4))
    scan = reviewed(seen("b", 1, 2, 3, 4, 50))
    record_scan(store, scan)
    settle(store, None, partial(Review.count_as_copies, key=scan.keys[0]))
    assert cards() == [1, 1, 2, 2, 3, 3, 4, 4, 50]


def test_a_third_shot_does_not_hide_a_question_about_other_copies(
    store, record, reviewed, seen, shown
):
    record(seen("a", 1, 2, 3, 4, 5))
    scan = reviewed(seen("b", 1, 2, 3, 4, doubtful=[5]))
    record_scan(store, scan)
    record(seen("c", 1, 2, 3, 4, 5))
    assert shown()["b"].doubtful == []
    settle(store, None, partial(Review.count_as_copies, key=scan.keys[0]))
    assert shown()["b"].doubtful == [4]


def test_a_card_typed_after_a_poor_shot_is_only_offered_by_a_retake(
    store, record, reviewed, seen, cards, familles
):
    record(seen("a", 1, 2, 3, 4, doubtful=[44, 50]))
    familles("collection", "add", 44)
    scan = reviewed(seen("b", 1, 2, 3, 4, 44, 50))
    (retake,) = record_scan(store, scan).reviews
    assert (cards(), retake.offered) == ([1, 2, 3, 4, 44, 50], [4])
    settle(store, None, giving(scan, 4, 44))
    assert cards() == [1, 2, 3, 4, 44, 44, 50]


@pytest.mark.parametrize(
    ("first", "second"), [([1, 2, 3], [1, 2, 3]), (range(1, 25), range(17, 41))]
)
def test_a_few_numbers_in_common_are_no_retake(record, seen, cards, first, second):
    record(seen("a", *first), seen("b", *second))
    assert cards() == sorted([*first, *second])


def test_a_recount_replaces_the_cards_and_forgets_the_other_photos(record, seen, cards):
    record(seen("a", 12), seen("b", 31))
    record(seen("a", 12), seen("copy", 12, looks="a"), recount=True)
    assert cards() == [12]
    assert statuses(record(seen("a", 12), seen("b", 31))) == ["already_scanned", "read"]


def test_a_recount_with_a_bad_photo_or_no_card_loses_nothing(record, seen, cards):
    record(seen("a", 12))
    bad = ScannedPhoto("bad", PhotoStatus.FAILED, error=PhotoDamaged())
    for photos in ([seen("b", 31), bad], [seen("b", 31), seen("c", doubtful=[40])]):
        with pytest.raises(IncompleteRecount):
            record(*photos, recount=True)
    assert cards() == [12]


def test_a_rehearsal_makes_no_file(store, reviewed, seen, home):
    report = rehearse_scan(store, reviewed(seen("a", 12), owner="Léa"))
    assert (report.outcome.added.copies(), report.outcome.new_owner) == ([12], True)
    assert not home.exists()


def test_a_scan_that_adds_nothing_needs_no_writing(store, record, seen, cards, monkeypatch):
    record(seen("a", 12))
    monkeypatch.setattr(database, "connect", lambda path: connect(f"file:{path}?mode=ro", uri=True))
    assert statuses(record(seen("a", 12), seen("b", doubtful=[31]))) == ["already_scanned", "read"]
    with pytest.raises(StoreError, match="read-only"):
        record(seen("c", 40))
    assert cards() == [12]


def test_a_corrected_card_counts_but_teaches_nothing(store, reviewed, seen, cards, confirmed):
    scan = reviewed(seen("a", doubtful=[12, 31, 40]))
    scan.answers = [giving(scan, 0, 12), giving(scan, 1, 37)]
    record_scan(store, scan)
    assert (cards(), confirmed()) == ([12, 37], [(10, 11, 12)])


def test_a_late_answer_counts_once(store, reviewed, seen, cards):
    scan = reviewed(seen("a", 12, doubtful=[31]))
    record_scan(store, scan)
    with pytest.raises(NoSuchCard):
        settle(store, None, giving(scan, 1, 73))
    settle(store, None, giving(scan, 1, 31))
    for place in (1, 0, -1, 2):
        with pytest.raises(NoSuchQuestion):
            settle(store, None, giving(scan, place, 31))
    assert cards() == [12, 31]


def test_webcam_frames_are_never_taken_for_one_another(store, seen, cards):
    frame = replace(seen("webcam", 12), fingerprint=b"")
    for _ in range(2):
        record_scan(store, Scan(None, [Arrival(frame)], again=True))
    assert cards() == [12, 12]


def test_one_card_does_not_overturn_the_assumption(record, seen, cards, confirmed):
    report = record(seen("a", (12, ODD), 31))
    assert (cards(), confirmed(), report.unproven) == ([12, 31], [(31, 32, 33)], (ODD,))


def test_nor_does_one_card_seen_twice(record, seen, confirmed):
    record(seen("a", (12, ODD)), seen("b", (12, ODD)))
    record(seen("a", (12, ODD)), again=True)
    assert confirmed() == []


def test_two_cards_that_agree_overturn_it(record, seen, confirmed):
    report = record(seen("a", (12, ODD), (40, ODD), (7, OTHER_ODD)))
    assert confirmed() == [ODD, OTHER_ODD]
    assert not report.catalog_after.assumption_stands


def test_the_second_card_may_come_in_a_later_scan(record, seen, confirmed):
    record(seen("a", (12, ODD), (7, OTHER_ODD)))
    record(seen("b", (40, ODD)))
    assert confirmed() == [ODD, OTHER_ODD]


@pytest.mark.parametrize(("printed", "learnt"), [(True, [ODD]), (False, [])])
def test_the_user_settles_a_lone_family(store, reviewed, seen, cards, confirmed, printed, learnt):
    scan = reviewed(seen("a", (12, ODD)))
    assert lesson_of(store, review_scan(store, scan)).unproven == (ODD,)
    scan.answers = [partial(Review.answer_family, family=ODD, printed=printed)]
    assert record_scan(store, scan).unproven == ()
    assert (cards(), confirmed()) == ([12], learnt)


def test_a_scan_never_overrides_a_confirmed_family(store, record, reviewed, seen, cards, confirmed):
    record(seen("a", 10))
    scan = reviewed(seen("b", (12, ODD), (40, ODD)))
    assert [card.doubt for card in scan.arrivals[0].photo.cards] == [Doubt.CONTRADICTS] * 2
    scan.answers = [giving(scan, 0, 12)]
    record_scan(store, scan)
    assert (cards(), confirmed()) == ([10, 12], [(10, 11, 12)])


def test_of_two_families_that_overlap_the_better_attested_wins(reviewed, seen):
    outvoted = reviewed(seen("a", 10, 11, (40, ODD)))
    tied = reviewed(seen("a", 10, (40, ODD)))
    assert [card.number for card in outvoted.arrivals[0].photo.cards if card.doubt] == [40]
    assert [card.number for card in tied.arrivals[0].photo.cards if card.doubt] == [10, 40]


def test_the_best_picture_of_a_card_is_kept(store, record, seen):
    record(seen("example", 12, length=900, example=True))
    record(seen("far", 12, length=200), seen("near", 12, length=600))
    record(seen("middling", 12, length=400))
    assert (card_picture(store, 12), card_picture(store, 13)) == (b"12 at 600", None)


@pytest.mark.parametrize(("printed", "learnt"), [(True, [ODD]), (False, [])])
def test_a_lone_family_is_settled_later_too(store, record, seen, shown, confirmed, printed, learnt):
    record(seen("a", (12, ODD)))
    assert shown()["a"].unproven == [ODD]
    settle(store, None, partial(Review.answer_family, family=ODD, printed=printed))
    assert (shown()["a"].unproven, confirmed()) == ([], learnt)


def test_a_retake_that_adds_a_card_ends_the_question_until_it_is_undone(
    store, reviewed, record, seen, shown, cards, familles
):
    poor = reviewed(seen("poor", 25, 26, 27, doubtful=[38]))
    record_scan(store, poor)
    record(seen("good", 25, 26, 27, 38))
    assert shown()["poor"].doubtful == []
    with pytest.raises(NoSuchQuestion):
        settle(store, None, giving(poor, 3, 38))
    assert cards() == [25, 26, 27, 38]
    familles("collection", "undo")
    assert shown()["poor"].doubtful == [3]


@pytest.mark.parametrize("back", [("undo",), ("revert", 2)])
def test_an_answer_taken_back_is_asked_again(store, reviewed, seen, shown, cards, familles, back):
    scan = reviewed(seen("a", 12, doubtful=[31]))
    record_scan(store, scan)
    settle(store, None, giving(scan, 1, 31))
    familles("collection", *back)
    familles("collection", "add", 70)
    assert shown()["a"].doubtful == [1]
    settle(store, None, giving(scan, 1, 31))
    assert cards() == [12, 31, 70]


@pytest.mark.parametrize("back", [("undo",), ("revert", 1)])
def test_a_scan_taken_back_asks_nothing_until_it_is_added_again(
    store, reviewed, seen, shown, cards, familles, back
):
    scan = reviewed(seen("a", 12, doubtful=[31]))
    record_scan(store, scan)
    familles("collection", *back)
    assert (shown()["a"].shot.taken_back, shown()["a"].photo.counted) == (True, [])
    with pytest.raises(NoSuchQuestion):
        settle(store, None, giving(scan, 1, 31))
    settle(store, None, partial(Review.accept, keys=scan.keys))
    assert (cards(), shown()["a"].doubtful) == ([12], [1])


def test_the_same_photo_read_better_offers_what_it_missed(store, record, seen, cards):
    record(seen("a", 12, doubtful=[31]))
    (again,) = record(seen("a", 12, 31)).reviews
    assert (again.photo.status, again.offered, cards()) == ("already_scanned", [1], [12])


def test_questions_follow_their_album_through_a_rename_and_a_merge(record, seen, shown, familles):
    record(seen("a", doubtful=[31]), owner="Léa")
    assert (list(shown("léa")), list(shown())) == (["a"], [])
    record(seen("b", 12), owner="Léa")
    assert familles("collection", "rename", "Léa", "Zoé").status == 0
    assert list(shown("Zoé")) == ["a"]
    assert familles("collection", "merge", "Zoé", "me").status == 0
    assert list(shown()) == ["a"]


def test_a_recount_ends_earlier_questions_until_it_is_undone(record, seen, shown, familles):
    record(seen("a", 12, doubtful=[31]))
    record(seen("b", 12, 31), recount=True)
    assert list(shown()) == []
    familles("collection", "undo")
    assert list(shown()) == ["a"]


def test_old_photos_are_put_away_and_still_known(store, record, seen, shown, monkeypatch):
    (first,) = record(seen("a", 12, doubtful=[31])).reviews
    assert photo_part(store, first.shot.key, "picture-1")
    monkeypatch.setattr(shots, "DAYS_SHOWN", -1)
    record(seen("b", 40))
    assert (shown(), photo_part(store, first.shot.key, "picture-1")) == ({}, None)
    assert statuses(record(seen("a", 12))) == ["already_scanned"]


def test_only_cards_counted_as_read_teach_the_set(store, reviewed, seen, known):
    scan = reviewed(teaching(seen("a", 12, doubtful=[31, 40, 50])))
    record_scan(store, scan)
    settle(store, None, giving(scan, 1, 31))
    settle(store, None, giving(scan, 2, 46))
    assert known() == {12: b"12 in a", 31: b"31 in a"}
    assert open_album(store, None).catalog.banners == {12: "red", 31: "red"}


@pytest.mark.parametrize(
    "forget", [("collection", "undo"), ("collection", "revert", 1), ("catalog", "reset", "--yes")]
)
def test_the_set_and_its_banners_are_forgotten(store, record, seen, known, familles, forget):
    record(teaching(seen("a", 12)))
    assert familles(*forget).status == 0
    assert (known(), open_album(store, None).catalog.banners) == ({}, {})


def test_a_banner_is_as_seen_until_the_user_says_otherwise(store, record, seen, familles):
    def colour():
        return open_album(store, None).catalog.family_of(12).colour

    record(teaching(seen("a", 12), "pink"))
    assert colour() == "pink"
    familles("catalog", "family", 10, 11, 12, "--colour", "red")
    record(teaching(seen("b", 10, 11), "pink"))
    assert colour() == "red"
