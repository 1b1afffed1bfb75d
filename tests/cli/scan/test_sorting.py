"""`familles scan --sort`."""


def marks(photo):
    return sorted((card["number"], card["keep"]) for card in photo["cards"])


def test_one_copy_of_each_card_of_the_deck_is_kept(familles, owned, photo_file, tmp_path):
    familles("collection", "add", "10-12", "40-42", 31)
    before, photo = owned(), photo_file("heap.jpg", 10, 11, 12, 12, 31, 58)
    result = familles("scan", photo, "--sort", "--annotate", tmp_path / "out", "--json")
    kept = [(10, True), (11, True), (12, False), (12, True), (31, False), (58, False)]
    assert (marks(result.json["photos"][0]), result.json["to_find"]) == (kept, [40, 41, 42])
    said = familles("scan", photo, "--sort").out
    assert "Keep, for family 10-11-12" in said and "not in the deck: 58" in said
    assert (tmp_path / "out/heap.annotated.jpg").exists()
    assert owned() == before


def test_with_an_empty_album_the_photos_make_the_deck(familles, photo_file, home):
    shots = [photo_file(f"{shot}.jpg", 10, 11, 12, 31, shot=shot) for shot in (0, 1)]
    photos = familles("scan", *shots, "--sort", "--json").json["photos"]
    assert list(map(marks, photos)) == [[(10, True), (11, True), (12, True), (31, False)]] * 2
    assert not home.exists()
