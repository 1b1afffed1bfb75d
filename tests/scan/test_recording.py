"""What a scan adds, remembers, asks and teaches, once its photos are read."""

from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random
from sqlite3 import connect

import pytest

from collection.album.albums import open_album
from collection.album.pictures import card_picture, pictured_cards
from collection.core.cards import NoSuchCard
from collection.scan import reading, recording, storage
from collection.scan.families import mark_contradictions
from collection.scan.recording import known_samples, open_review, take_back
from collection.scan.review import IncompleteRecount, NoSuchQuestion, Review
from collection.store import database
from collection.store.database import StoreError
from collection.vision.errors import PhotoDamaged
from collection.vision.results import Doubt, PhotoStatus, ScannedPhoto
from collection.vision.scan import Source

ODD, OTHER_ODD = (5, 12, 40), (7, 20, 61)


@pytest.fixture
def record(store):
    """Scan these readings as one command. `then` answers its questions."""

    def scan(*photos, owner=None, again=False, recount=False, dry_run=False, then=None):
        def action(review):
            if recount:
                review.start_recount()
            sources = [Source(photo.name, b"") for photo in photos]
            marked = mark_contradictions(photos, review.catalog)
            reading.add_files(review, sources, marked, again=again)
            if then:
                then(review)
            if recount:
                review.finish_recount()
            reading.keep_only_questions(review, prepare=False)

        return recording.record(store, owner, action, dry_run=dry_run)

    return scan


def named(review, name):
    return next(photo for photo in reversed(review.photos.values()) if photo.name == name)


@pytest.fixture
def answer(store):
    """Answer a question of the photo with that name, as a change of its own."""
    return lambda name, act: recording.record(store, None, lambda r: act(r, named(r, name)))


@pytest.fixture
def give(store, answer):
    def number(name, place, card):
        return answer(name, lambda r, photo: reading.name_card(store, r, photo, place, card))

    return number


@pytest.fixture
def shown(store):
    """The questions of the photos under review, by name."""
    return lambda owner=None: {each.photo.name: each for each in open_review(store, owner).shown()}


@pytest.fixture
def known(store):
    def samples():
        review = open_review(store, None)
        with store.reading() as transaction:
            return list(known_samples(transaction, review))

    return samples


@pytest.fixture
def cards(store):
    return lambda owner=None: open_album(store, owner).holdings.copies()


@pytest.fixture
def confirmed(store):
    return lambda: sorted(open_album(store, None).catalog.confirmed)


def teaching(photo, colour="red"):
    cards = (
        replace(c, sample=f"{c.number} in {photo.name}".encode(), colour=colour)
        for c in photo.cards
    )
    return replace(photo, cards=tuple(cards))


@pytest.fixture
def designed(monkeypatch):
    """Give a photo's cards a design, and its doubtful ones that doubt."""

    def samples_of_design(design, samples):
        return [sample for sample in samples if sample.startswith(design.encode())]

    monkeypatch.setattr("collection.vision.scan.samples_of_design", samples_of_design)

    def give_design(photo, design, doubt=None):
        cards = (
            replace(
                c, design=design, sample=f"{design} {c.number}".encode(), doubt=c.doubt and doubt
            )
            for c in photo.cards
        )
        return replace(photo, cards=tuple(cards))

    return give_design


def statuses(report):
    return [photo.info.status.value for photo in report.review.new]


def accept(review, photo, **options):
    review.accept(photo, range(len(photo.views)), **options)


def refuse(review, photo):
    review.skip(photo, review.questions(photo).unlike)


def family_answer(printed):
    return lambda review, _photo=None: review.answer_family(ODD, printed=printed)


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


def test_two_scans_of_one_photo_at_once_count_it_once(record, seen, cards):
    others = [seen("a", 12)]
    report = record(seen("a", 12), then=lambda _review: others and record(others.pop()))
    assert (statuses(report), cards()) == (["already_scanned"], [12])


def test_a_retake_adds_only_what_the_first_shot_missed(record, seen, shown, cards):
    record(seen("a", 1, 2, 3, 4))
    record(seen("b", 1, 2, 3, 4, 4, 50))
    second = shown()["b"]
    assert (second.cards_at(second.retaken).copies(), second.scanned.earlier) == ([1, 2, 3, 4], "a")
    assert cards() == [1, 2, 3, 4, 4, 50]


def test_a_retake_of_four_is_known_with_one_of_them_in_doubt(record, seen, cards):
    record(seen("a", 1, 2, 3, 4))
    record(seen("b", 1, 2, 3, doubtful=[4]))
    assert cards() == [1, 2, 3, 4]


def test_a_card_settled_by_hand_is_not_counted_again_by_a_retake(record, give, seen, shown, cards):
    record(seen("a", 1, 2, 3, 4, 60, doubtful=[50]))
    give("a", 5, 50)
    record(seen("b", 1, 2, 3, 4, 50, doubtful=[60, 70]))
    assert shown()["b"].doubtful == [6]
    give("b", 6, 70)
    assert cards() == [1, 2, 3, 4, 50, 60, 70]


@pytest.mark.parametrize("poor_first", [False, True])
@pytest.mark.parametrize("sure", [(1, 2, 3, 4), (1, 2, 3, 4, 5, 6)])
def test_a_card_corrected_to_one_that_the_other_shot_counted_counts_once(
    record, give, seen, shown, cards, sure, poor_first
):
    poor, good = seen("poor", *sure, doubtful=[33, 34]), seen("good", 38, *sure)
    for photo in (poor, good) if poor_first else (good, poor):
        record(photo)
    assert give("poor", len(sure), 38).review.repeats == [(38, "good")]
    assert (cards(), shown()["poor"].doubtful) == ([*sure, 38], [len(sure) + 1])
    give("poor", len(sure) + 1, 38)
    assert cards() == [*sure, 38, 38]


def test_the_fourth_card_of_a_retake_may_be_misread(record, give, seen, cards):
    record(seen("a", 1, 2, 3, 38))
    record(seen("b", 1, 2, 3, doubtful=[33]))
    give("b", 3, 38)
    assert cards() == [1, 2, 3, 38]


def test_a_card_corrected_on_another_table_is_another_copy(record, give, seen, cards):
    record(seen("a", 1, 2, 3, 38))
    record(seen("b", 1, 50, doubtful=[33]))
    give("b", 2, 38)
    assert cards() == [1, 1, 2, 3, 38, 38, 50]


def test_a_retake_may_be_other_copies(record, answer, seen, cards):
    record(seen("a", 1, 2, 3, 4))
    record(seen("b", 1, 2, 3, 4, 50))
    answer("b", Review.doubles)
    assert cards() == [1, 1, 2, 2, 3, 3, 4, 4, 50]
    with pytest.raises(NoSuchQuestion):
        answer("b", Review.doubles)


def test_a_third_shot_does_not_hide_a_question_about_other_copies(record, answer, seen, shown):
    record(seen("a", 1, 2, 3, 4, 5))
    record(seen("b", 1, 2, 3, 4, doubtful=[5]))
    record(seen("c", 1, 2, 3, 4, 5))
    assert shown()["b"].doubtful == []
    answer("b", Review.doubles)
    assert shown()["b"].doubtful == [4]


def test_a_card_typed_after_a_poor_shot_is_only_offered_by_a_retake(
    record, answer, seen, shown, cards, familles
):
    record(seen("a", 1, 2, 3, 4, doubtful=[44, 50]))
    familles("collection", "add", 44)
    record(seen("b", 1, 2, 3, 4, 44, 50))
    assert (cards(), shown()["b"].offered) == ([1, 2, 3, 4, 44, 50], [4])
    answer("b", partial(accept, but_typed=True))
    assert (cards(), shown()["b"].offered) == ([1, 2, 3, 4, 44, 50], [])


@pytest.mark.parametrize(
    ("first", "second"), [([1, 2, 3], [1, 2, 3]), (range(1, 25), range(17, 41))]
)
def test_a_few_numbers_in_common_are_no_retake(record, seen, cards, first, second):
    record(seen("a", *first), seen("b", *second))
    assert cards() == sorted([*first, *second])


def test_nor_are_they_among_cards_unlike_the_set(record, seen, designed, shown):
    record(seen("a", 1, 2, 3, 4, 5, 6))
    record(designed(seen("b", doubtful=[1, 2, 3, 40, 50, 60]), "square", Doubt.UNLIKE))
    assert (shown()["b"].retaken, len(shown()["b"].unlike)) == ([], 6)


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


def test_a_rehearsal_makes_no_file(record, seen, home):
    report = record(seen("a", 12), owner="Léa", dry_run=True)
    assert (report.outcome.added.copies(), report.outcome.new_owner) == ([12], True)
    assert not home.exists()


def test_a_scan_that_adds_nothing_needs_no_writing(store, record, seen, cards, monkeypatch):
    record(seen("a", 12))
    monkeypatch.setattr(database, "connect", lambda path: connect(f"file:{path}?mode=ro", uri=True))
    assert statuses(record(seen("a", 12), seen("b", doubtful=[31]))) == ["already_scanned", "read"]
    with pytest.raises(StoreError, match="read-only"):
        record(seen("c", 40))
    assert cards() == [12]


def test_a_corrected_card_counts_but_teaches_nothing(record, give, seen, cards, confirmed):
    record(seen("a", doubtful=[12, 31, 40]))
    give("a", 0, 12)
    give("a", 1, 37)
    assert (cards(), confirmed()) == ([12, 37], [(10, 11, 12)])


def test_a_late_answer_counts_once(record, give, seen, cards):
    record(seen("a", 12, doubtful=[31]))
    with pytest.raises(NoSuchCard):
        give("a", 1, 73)
    give("a", 1, 31)
    for place in (1, 0, -1, 2):
        with pytest.raises(NoSuchQuestion):
            give("a", place, 31)
    assert cards() == [12, 31]


def test_one_card_does_not_overturn_the_assumption(record, seen, cards, confirmed):
    report = record(seen("a", (12, ODD), 31))
    assert (cards(), confirmed(), report.unproven) == ([12, 31], [(31, 32, 33)], (ODD,))


def test_nor_do_two_copies_of_one_card(record, seen, cards, confirmed):
    record(seen("a", (12, ODD), (12, ODD)))
    record(seen("b", (12, ODD)))
    assert (cards(), confirmed()) == ([12, 12, 12], [])


def test_two_cards_that_agree_overturn_it(record, seen, confirmed):
    report = record(seen("a", (12, ODD), (40, ODD), (7, OTHER_ODD)))
    assert confirmed() == [ODD, OTHER_ODD]
    assert not report.catalogs[1].assumption_stands


def test_the_second_card_may_come_in_a_later_scan(record, seen, confirmed):
    record(seen("a", (12, ODD), (7, OTHER_ODD)))
    record(seen("b", (40, ODD)))
    assert confirmed() == [ODD, OTHER_ODD]


@pytest.mark.parametrize(("printed", "learnt"), [(True, [ODD]), (False, [])])
def test_the_user_settles_a_lone_family(record, seen, cards, confirmed, printed, learnt):
    assert record(seen("a", (12, ODD)), then=family_answer(printed)).unproven == ()
    assert (cards(), confirmed()) == ([12], learnt)


def test_a_scan_never_overrides_a_confirmed_family(record, give, seen, shown, cards, confirmed):
    record(seen("a", 10))
    record(seen("b", (12, ODD), (40, ODD)))
    assert [card.doubt for card in shown()["b"].scanned.cards] == [Doubt.CONTRADICTS] * 2
    give("b", 0, 12)
    assert (cards(), confirmed()) == ([10, 12], [(10, 11, 12)])


def test_of_two_families_that_overlap_the_better_attested_wins(store, seen):
    photos = seen("a", 10, 11, (40, ODD)), seen("a", 10, (40, ODD))
    marked = (mark_contradictions([p], open_album(store, None).catalog)[0] for p in photos)
    assert [[card.number for card in p.cards if card.doubt] for p in marked] == [[40], [10, 40]]


def test_the_best_picture_of_a_card_is_kept(store, record, seen):
    record(seen("example", 12, length=900, example=True))
    record(seen("far", 12, length=200), seen("near", 12, length=600))
    record(seen("middling", 12, length=400))
    assert (card_picture(store, 12), card_picture(store, 13)) == (b"12 at 600", None)


@pytest.mark.parametrize(("printed", "learnt"), [(True, [ODD]), (False, [])])
def test_a_lone_family_is_settled_later_too(
    record, answer, seen, shown, confirmed, printed, learnt
):
    record(seen("a", (12, ODD)))
    assert shown()["a"].families == [ODD]
    answer("a", family_answer(printed))
    assert (shown()["a"].families, confirmed()) == ([], learnt)


def test_a_retake_that_adds_a_card_ends_the_question_until_it_is_undone(
    record, give, seen, shown, cards, familles
):
    record(seen("poor", 25, 26, 27, doubtful=[38]))
    record(seen("good", 25, 26, 27, 38))
    assert shown()["poor"].doubtful == []
    with pytest.raises(NoSuchQuestion):
        give("poor", 3, 38)
    assert cards() == [25, 26, 27, 38]
    familles("collection", "undo")
    assert shown()["poor"].doubtful == [3]


@pytest.mark.parametrize("back", [("undo",), ("revert", 2)])
def test_an_answer_taken_back_is_asked_again(record, give, seen, shown, cards, familles, back):
    record(seen("a", 12, doubtful=[31]))
    give("a", 1, 31)
    familles("collection", *back)
    familles("collection", "add", 70)
    assert shown()["a"].doubtful == [1]
    give("a", 1, 31)
    assert cards() == [12, 31, 70]


@pytest.mark.parametrize("back", [("undo",), ("revert", 1)])
def test_a_scan_taken_back_asks_nothing_until_it_is_added_again(
    record, answer, give, seen, shown, cards, familles, back
):
    record(seen("a", 12, doubtful=[31]))
    familles("collection", *back)
    assert (shown()["a"].photo.taken_back, shown()["a"].scanned.counted) == (True, [])
    with pytest.raises(NoSuchQuestion):
        give("a", 1, 31)
    answer("a", accept)
    assert (cards(), shown()["a"].doubtful) == ([12], [1])


@pytest.mark.parametrize("way", ["the same photo", "another shot", "its offer"])
def test_an_undo_cannot_be_reverted_once_its_cards_are_counted_again(
    record, answer, seen, cards, familles, way
):
    record(seen("a", 1, 2, 3, 4, doubtful=[5] if way == "its offer" else []))
    familles("collection", "undo")
    if way == "its offer":
        answer("a", accept)
    else:
        record(seen("b", 1, 2, 3, 4, looks="a" if way == "the same photo" else "b"))
    refused = familles("collection", "revert", 2)
    assert (refused.status, "collection revert 3" in refused.err) == (1, True)
    assert [familles("collection", "revert", change).status for change in (3, 2, 4)] == [0, 0, 1]
    assert cards() == [1, 2, 3, 4]


def test_an_undo_can_be_reverted_after_a_scan_of_other_copies(record, seen, cards, familles):
    record(seen("a", 12, 31))
    familles("collection", "undo")
    record(seen("b", 12, 40))
    familles("collection", "revert", 2)
    assert cards() == [12, 12, 31, 40]


def test_the_same_photo_read_better_offers_what_it_missed(record, seen, shown, cards):
    record(seen("a", 12, doubtful=[31]))
    assert statuses(record(seen("copy", 12, 31, looks="a"))) == ["already_scanned"]
    assert (shown()["copy"].offered, cards()) == ([1], [12])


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


def test_old_photos_are_put_away_and_still_known(store, record, give, seen, shown, monkeypatch):
    (first,) = record(seen("a", 12, doubtful=[31])).review.new
    give("a", 1, 31)
    assert storage.read_part(store, first.key, "picture-1")
    monkeypatch.setattr(storage, "DAYS_SHOWN", -1)
    record(seen("b", 40))
    assert (shown(), storage.read_part(store, first.key, "picture-1")) == ({}, None)
    assert statuses(record(seen("a", 12))) == ["already_scanned"]


def test_only_cards_counted_as_read_teach_the_set(store, record, give, seen, known):
    record(teaching(seen("a", 12, doubtful=[31, 40, 50])))
    give("a", 1, 31)
    give("a", 2, 46)
    assert known() == [b"12 in a", b"31 in a"]
    assert open_album(store, None).catalog.banners == {12: "red", 31: "red"}


@pytest.mark.parametrize(
    "forget", [("collection", "undo"), ("collection", "revert", 1), ("catalog", "reset", "--yes")]
)
def test_the_set_and_its_banners_are_forgotten(store, record, seen, known, familles, forget):
    record(teaching(seen("a", 12)))
    assert familles(*forget).status == 0
    assert (known(), open_album(store, None).catalog.banners) == ([], {})


def test_a_banner_is_as_seen_until_the_user_says_otherwise(store, record, seen, familles):
    def colour():
        return open_album(store, None).catalog.family_of(12).colour

    record(teaching(seen("a", 12), "pink"))
    assert colour() == "pink"
    familles("catalog", "family", 10, 11, 12, "--colour", "red")
    record(teaching(seen("b", 10, 11), "pink"))
    assert colour() == "red"


def test_a_retake_is_asked_about_once_and_until_it_is_answered(
    record, answer, seen, shown, cards, monkeypatch
):
    monkeypatch.setattr(storage, "DAYS_SHOWN", -1)
    record(seen("a", 1, 2, 3, 4, doubtful=[5, 6]))
    record(seen("b", 1, 2, 3, 4, 5))
    record(seen("another table", 70))
    assert {name: each.retaken for name, each in shown().items()} == {"a": [], "b": [0, 1, 2, 3]}
    answer("b", Review.same_cards)
    assert (list(shown()), shown()["a"].retaken, cards()) == (["a"], [], [1, 2, 3, 4, 5, 70])


def test_a_recount_keeps_a_card_that_is_left_in_doubt(record, seen, shown, cards):
    record(seen("a", 2, 12, 31))
    record(seen("b", 12, doubtful=[2, 40]), recount=True)
    assert (cards(), shown()["b"].doubtful) == ([2, 12], [2])


def test_taking_back_a_scan_takes_all_its_cards_however_they_came(
    store, record, answer, give, seen, shown, cards, familles
):
    record(seen("a", 1, 2, 3, 4))
    record(seen("b", 1, 2, 3, 4, 50, doubtful=[60, 61]))
    answer("b", Review.doubles)
    give("b", 5, 60)
    familles("collection", "add", 70)
    give("b", 6, 67)
    everything = cards()
    take_back(store, shown()["b"].photo)
    assert cards() == [1, 2, 3, 4, 70]
    familles("collection", "undo")
    assert cards() == everything


def test_cards_unlike_the_set_are_one_question_and_a_yes_teaches_their_design(
    record, answer, seen, designed, shown, known, cards, confirmed
):
    record(designed(seen("ours", 12), "round"))
    record(designed(seen("theirs", doubtful=[12, 31]), "square", Doubt.UNLIKE))
    asked = shown()["theirs"]
    assert (asked.unlike, asked.doubtful, asked.needs_lesson) == ([0, 1], [], False)
    assert (cards(), confirmed(), known()) == ([12], [(10, 11, 12)], [b"round 12"])
    answer("theirs", accept)
    assert (cards(), known()) == ([12, 12, 31], [b"round 12", b"square 12", b"square 31"])


def with_an_unclear_card(photo):
    *unlike, last = photo.cards
    return replace(photo, cards=(*unlike, replace(last, doubt=Doubt.UNCLEAR)))


@pytest.mark.parametrize(("reply", "doubtful"), [(accept, [2]), (refuse, [])])
def test_an_unclear_card_of_another_set_is_asked_about_only_after_a_yes(
    record, answer, seen, designed, shown, reply, doubtful
):
    theirs = designed(seen("theirs", doubtful=[12, 31, 40]), "square", Doubt.UNLIKE)
    record(with_an_unclear_card(theirs))
    assert (shown()["theirs"].unlike, shown()["theirs"].doubtful) == ([0, 1], [])
    answer("theirs", reply)
    assert shown()["theirs"].doubtful == doubtful


@pytest.mark.parametrize("looks", ["first", "another shot"])
def test_refused_cards_are_only_offered_once_their_design_is_known(
    record, answer, seen, designed, shown, cards, looks
):
    numbers = [5, 12, 31, 40]
    record(designed(seen("first", doubtful=numbers), "square", Doubt.UNLIKE))
    answer("first", refuse)
    record(seen("second", *numbers, looks=looks))
    assert (cards(), len(shown()["second"].offered)) == ([], 4)


def test_a_card_that_is_named_is_no_longer_offered_by_a_copy_of_its_photo(
    record, give, seen, shown, cards
):
    record(seen("small", 12, 31, doubtful=[6]))
    record(seen("large", 12, 31, 6, looks="small"))
    assert shown()["large"].offered == [2]
    give("small", 2, 6)
    assert (cards(), shown()["large"].offered) == ([6, 12, 31], [])


def test_a_design_that_an_answer_contradicts_is_dropped_and_its_cards_are_asked_again(
    store, record, give, seen, designed, shown, known, cards, familles
):
    record(designed(seen("first", 46, 37), "top"), designed(seen("other", 70), "round"))
    record(designed(seen("Tom's", 1), "top"), owner="Tom")
    record(designed(seen("second", doubtful=[61]), "top", Doubt.TWIN))
    assert give("second", 0, 63).review.to_check_again
    assert (known(), shown()["first"].doubtful) == ([b"round 70"], [0, 1])
    assert ("other" in shown(), shown("Tom")["Tom's"].doubtful) == (False, [0])
    give("first", 0, 48)
    give("first", 1, 37)
    assert (cards(), bool(shown()["first"])) == ([37, 48, 63, 70], False)
    assert (card_picture(store, 46), card_picture(store, 48)) == (None, b"46 at 400")
    for _ in range(3):
        familles("collection", "undo")
    assert (cards(), len(known()), bool(shown()["first"])) == ([37, 46, 70], 4, False)


def test_a_design_contradicted_during_its_own_scan_adds_none_of_its_guesses(
    store, record, seen, designed, shown, known, cards
):
    photo = designed(seen("a", 46, 37, doubtful=[61]), "top", Doubt.TWIN)
    record(photo, then=lambda review: reading.name_card(store, review, review.new[0], 2, 63))
    assert (cards(), known(), shown()["a"].guessed) == ([63], [], [0, 1])


def test_a_card_that_left_the_album_is_added_by_another_shot(record, seen, shown, cards, familles):
    record(seen("first", 3, 9, 12, 20, 31))
    familles("collection", "remove", "9 12")
    record(seen("second", 3, 9, 12, 20, 31))
    assert (cards(), len(shown()["second"].retaken)) == ([3, 9, 12, 20, 31], 3)
    record(seen("third", 3, 9, 12, 20, 31))
    assert cards() == [3, 9, 12, 20, 31]


@pytest.mark.parametrize("seed", range(8))
def test_shots_of_one_table_never_count_a_card_twice(
    store, record, answer, give, seen, shown, cards, seed
):
    """Whatever is read, answered and taken back, in any order, by a user who tells the truth."""
    random, table = Random(seed), [3, 9, 12, 12, 20, 31, 45, 58]

    def shoot(name):
        unsure = random.sample(range(len(table)), random.randrange(3))
        sure = [card for at, card in enumerate(table) if at not in unsure]
        record(seen(name, *sure, doubtful=[table[at] for at in unsure]))

    def settle(name, asked):
        if asked.retaken:
            answer(name, Review.same_cards)
        elif asked.offered:
            answer(name, accept)
        else:
            give(name, asked.doubtful[0], asked.scanned.cards[asked.doubtful[0]].number)

    for step in range(10):
        asking = [(name, asked) for name, asked in shown().items() if asked]
        counting = [asked.photo for asked in shown().values() if asked.photo.counted]
        move = random.choice(["shoot", "shoot", "settle", "settle", "take back"])
        if move == "settle" and asking:
            settle(*random.choice(asking))
        elif move == "take back" and counting:
            take_back(store, random.choice(counting))
        else:
            shoot(f"shot {step}")
        assert not Counter(cards()) - Counter(table)
    shoot("last")
    while asking := [(name, asked) for name, asked in shown().items() if asked]:
        settle(*asking[0])
    assert cards() == table
