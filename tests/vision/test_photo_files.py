"""Every way a photo is saved gives the same picture; every bad file, its own error."""

import io
import os
import struct
import zlib
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps

from collection.vision import errors
from collection.vision import photos as photo_module
from collection.vision.photos import find_photos, open_photo
from collection.vision.retakes import fingerprint, look_alike

pillow_heif.register_heif_opener()


def saved(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def difference(photo, image):
    return np.abs(photo.grey.astype(int) - np.asarray(image.convert("L"))).mean()


@pytest.fixture
def picture(table):
    return table(10, 11, 12).reduce(3)


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("JPEG", "RGB", {"quality": 95}),
        ("JPEG", "RGB", {"quality": 95, "progressive": True}),
        ("JPEG", "CMYK", {"quality": 95}),
        ("JPEG", "L", {"quality": 95}),
        ("PNG", "RGBA", {}),
        ("PNG", "LA", {}),
        ("WEBP", "RGB", {"quality": 95}),
        ("TIFF", "CMYK", {"compression": "tiff_lzw"}),
        ("HEIF", "RGB", {"quality": 80}),
    ],
)
def test_each_format_gives_the_same_picture(picture, kind, mode, options):
    photo = open_photo(saved(picture.convert(mode), kind, **options))
    assert photo.size == picture.size
    assert photo.colour.shape[2] == 3
    assert difference(photo, picture) < 3


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bits_are_scaled_and_not_clipped(picture, kind):
    grey = ImageOps.autocontrast(picture.convert("L"))
    deep = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    assert difference(open_photo(saved(deep, kind)), grey) < 1


def test_what_is_transparent_is_white():
    assert open_photo(saved(Image.new("RGBA", (40, 30)), "PNG")).grey.min() == 255


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_as_a_viewer_turns_it(picture, kind, orientation):
    picture = picture.reduce(2)
    exif = Image.Exif()
    exif[0x0112] = orientation
    tagged = Image.open(io.BytesIO(saved(picture, "PNG", exif=exif)))
    shown = ImageOps.exif_transpose(tagged)
    options = {} if kind == "TIFF" else {"quality": 90}
    photo = open_photo(saved(picture, kind, exif=exif.tobytes(), **options))
    assert photo.size == shown.size
    assert difference(photo, shown) < 4


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_is_read_smaller_but_keeps_its_size(picture, kind, monkeypatch):
    monkeypatch.setattr(photo_module, "WORKING_PIXELS", 10_000)
    photo = open_photo(saved(picture, kind))
    assert (photo.size, photo.grey.shape) == ((400, 300), (75, 100))


def png_claiming(width, height):
    data = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (b"", errors.PhotoEmpty),
        (b"12, 13, 14", errors.NotAPhoto),
        (b"%PDF-1.7", errors.NotAPhoto),
        (b"\0\0\0\x18ftypqt  \0\0\0\0qt  ", errors.NotAPhoto),
        (b"\xff\xd8\xff\xe0", errors.PhotoDamaged),
        (png_claiming(15_000, 14_001), errors.PhotoTooLarge),
        (png_claiming(90_000, 90_000), errors.PhotoTooLarge),
    ],
    ids=["empty", "text", "pdf", "video", "stub", "just-too-large", "far-too-large"],
)
def test_a_bad_file_has_its_own_error(content, error):
    with pytest.raises(error):
        open_photo(content)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF"])
def test_half_a_photo_is_refused_and_not_half_read(picture, kind):
    data = saved(picture, kind)
    with pytest.raises(errors.PhotoDamaged):
        open_photo(data[: len(data) // 2])


@given(st.sampled_from(["JPEG", "PNG", "WEBP", "TIFF"]), st.integers(0, 200), st.binary(max_size=2))
def test_a_damaged_header_gives_a_photo_or_a_photo_error(kind, at, junk):
    data = saved(Image.linear_gradient("L").reduce(8), kind)
    try:
        photo = open_photo(data[:at] + junk + data[at + len(junk) :])
    except errors.PhotoError as error:
        assert type(error) is not errors.PhotoError
    else:
        assert photo.grey.ndim == 2


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.jpg").open("wb") as file:
        file.truncate(errors.MAX_PHOTO_BYTES + 1)
    with pytest.raises(errors.PhotoTooHeavy):
        open_photo(tmp_path / "big.jpg")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.jpg")
    with pytest.raises(errors.NotAPhoto):
        open_photo(tmp_path / "pipe.jpg")


def test_a_folder_gives_its_photos_by_content_in_natural_order(tmp_path, picture):
    for name in ("été 10.JPG", "été 2", "._été 2.jpg", "été 2.annotated.jpg"):
        (tmp_path / name).write_bytes(saved(picture, "JPEG"))
    (tmp_path / "notes.txt").write_text("12")
    (tmp_path / "broken.heic").write_text("")
    found = find_photos([tmp_path, tmp_path / "été 2"])
    assert [path.name for path in found] == ["broken.heic", "été 2", "été 10.JPG"]


def test_wildcards_are_expanded_where_the_shell_has_not(tmp_path):
    folder = tmp_path / "photos [1]"
    folder.mkdir()
    for name in ("a.jpg", "b.jpg", "c.png"):
        (folder / name).touch()
    assert [path.name for path in find_photos([folder / "*.jpg"])] == ["a.jpg", "b.jpg"]
    assert find_photos([Path("none*.jpg")]) == {Path("none*.jpg"): None}


def test_an_empty_folder_says_so(tmp_path):
    assert isinstance(find_photos([tmp_path])[tmp_path], errors.NoPhotoInFolder)


def mark(image, **options):
    return fingerprint(open_photo(saved(image, "JPEG", **options)).colour)


def test_a_photo_is_recognised_after_a_messenger_has_had_it(table):
    photo = table(10, 11, 12)
    assert look_alike(mark(photo), mark(photo.resize((700, 525)), quality=30))
    assert look_alike(mark(photo), mark(photo.rotate(90, expand=True)))


def test_another_shot_of_the_same_table_is_another_photo(table):
    assert not look_alike(mark(table(10, 11, 12)), mark(table(10, 11, 12, shot=1)))


def with_red_and_blue_swapped():
    """A colour profile whose effect cannot be missed."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize(
    ("profile", "shown"),
    [(with_red_and_blue_swapped(), (30, 40, 200)), (b"damaged", (200, 40, 30))],
    ids=["profile", "damaged profile"],
)
def test_colours_are_those_that_a_viewer_shows(kind, profile, shown):
    photo = open_photo(saved(Image.new("RGB", (64, 64), (200, 40, 30)), kind, icc_profile=profile))
    assert photo.colour[32, 32].tolist() == pytest.approx(shown, abs=6)
