import io
import struct
import zlib

import pytest
from PIL import Image, ImageCms, ImageOps

from fraylog.files.images.cutting import cut_picture
from fraylog.files.images.decoding import Source
from fraylog.files.images.maps import read_map
from fraylog.protocol.pyramid import Pyramid, Tile
from fraylog_events.errors import Rejected
from tests.files.samples import cut, noise, opened, plain_image, saved, universal_vtt

RED, BLUE = (200, 40, 40), (30, 60, 210)
WHOLE = Tile(0, 0, 0)


def near(colour):
    return pytest.approx(colour, abs=6)


def halves():
    image = Image.new("RGB", (64, 32), RED)
    image.paste(BLUE, (32, 0, 64, 32))
    return image


def shown(data):
    return opened(cut(data)[1][WHOLE])


def claiming_size(width, height):
    """A PNG whose header promises more pixels than it has."""
    data = plain_image()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.fixture
def layout(tmp_path):
    def read(data, name="map"):
        (tmp_path / "map").write_bytes(data)
        return read_map(tmp_path / "map", name)[1]

    return read


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF"])
def test_every_format_gives_the_same_picture(format):
    tile = shown(saved(halves(), format))
    assert (tile.format, tile.size) == ("JPEG", (64, 32))
    assert (tile.getpixel((8, 8)), tile.getpixel((56, 8))) == (near(RED), near(BLUE))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
def test_a_photo_is_turned_upright_once(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    tile = shown(saved(halves(), format, exif=exif))
    assert tile.size == (32, 64)
    assert (tile.getpixel((8, 8)), tile.getpixel((8, 56))) == (near(RED), near(BLUE))


@pytest.mark.parametrize(
    ("image", "format", "colour"),
    [
        (halves().quantize(4), "PNG", RED),
        (halves().convert("CMYK"), "JPEG", RED),
        (halves().convert("CMYK"), "TIFF", RED),
        (halves().convert("RGBA"), "PNG", RED),
        (Image.new("I;16", (64, 32), 0x8000), "PNG", (128, 128, 128)),
        (Image.new("I;16B", (64, 32), 0x4000), "TIFF", (64, 64, 64)),
        (Image.new("F", (64, 32), 0.5), "TIFF", (128, 128, 128)),
        (Image.new("LA", (64, 32), (90, 255)), "PNG", (90, 90, 90)),
        (Image.new("1", (64, 32), 1), "PNG", (255, 255, 255)),
    ],
    ids=lambda value: getattr(value, "mode", None),
)
def test_colours_survive_every_mode(image, format, colour):
    assert shown(saved(image, format)).getpixel((8, 8)) == near(colour)


def test_a_colour_profile_is_applied_and_a_broken_one_passed_over():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    assert shown(saved(halves(), icc_profile=swapped)).getpixel((8, 8)) == near(RED[::-1])
    assert shown(saved(halves(), icc_profile=b"nonsense")).getpixel((8, 8)) == near(RED)


def test_transparency_is_kept_from_alpha_and_from_a_palette():
    clear_on_the_right = halves().convert("RGBA")
    clear_on_the_right.paste((0, 0, 0, 0), (32, 0, 64, 32))
    paletted = halves().quantize(4)
    for data in (saved(clear_on_the_right), saved(paletted, transparency=paletted.getpixel((56, 8)))):
        tile = shown(data)
        assert (tile.getpixel((8, 8)), tile.getpixel((56, 8))[3]) == (near((*RED, 255)), 0)


def test_nothing_but_pixels_is_kept(tmp_path):
    exif = Image.Exif()
    exif[0x010E] = "Zyzzyva"
    data = saved(halves(), "JPEG", exif=exif, comment="Zyzzyva", xmp=b"Zyzzyva") + b"<script>Zyzzyva"
    (tmp_path / "photo").write_bytes(data)
    assert b"Zyzzyva" not in cut(data)[1][WHOLE] + cut_picture(tmp_path / "photo")[1]


def test_every_level_is_cut_and_shows_the_same_ground():
    image = Image.new("RGB", (1301, 600), RED)
    image.paste(BLUE, (1024, 512, 1301, 600))
    _, tiles = cut(saved(image))
    assert {tile: opened(data).size for tile, data in tiles.items()} == {
        **{(0, x, y): ((512, 512, 277)[x], (512, 88)[y]) for x in range(3) for y in range(2)},
        (1, 0, 0): (512, 300),
        (1, 1, 0): (139, 300),
        (2, 0, 0): (326, 150),
    }
    top = opened(tiles[Tile(2, 0, 0)])
    assert (top.getpixel((255, 127)), top.getpixel((256, 128))) == (near(RED), near(BLUE))
    assert top.getpixel((325, 149)) == near(BLUE)


@pytest.mark.parametrize(("side", "level"), [(1, 0), (512, 0), (513, 1), (1024, 1), (1025, 2), (12050, 5)])
def test_the_last_level_is_the_first_that_fits_one_tile(side, level):
    assert Pyramid(1, side).top.level == level


def test_an_image_is_named_by_its_pixels():
    image = noise((40, 40))
    assert cut(saved(image))[0].id == cut(saved(image, "BMP"))[0].id != cut(saved(noise((40, 40), 1)))[0].id


@pytest.mark.parametrize("size", [(12_500, 12_500), (60_000, 60_000), (100_001, 1)])
def test_too_many_pixels_are_refused_from_the_header(size):
    with pytest.raises(Rejected, match="150 megapixels") as caught:
        Source(io.BytesIO(claiming_size(*size)))
    assert caught.value.code == "too_large"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a map"),
        (b"%PDF-1.7", "not a map"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a map"),
        (saved(noise((64, 64)))[:2000], "damaged or cut off"),
        (saved(noise((64, 64)), "JPEG")[:1500], "damaged or cut off"),
        (b'{"name": "Bert"}', "not a Universal VTT map.*resolution"),
        (universal_vtt(plain_image(), 2, 1)[:-30], "cut off"),
        (universal_vtt(b"", 2, 1), "has no image"),
        (universal_vtt(b"words", 2, 1), "not an image"),
        (universal_vtt(plain_image(), 0, 1), "map_size"),
        (universal_vtt(plain_image(), 5000, 2500), "limit is 2000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_map_is_refused_with_the_cause(layout, data, message):
    with pytest.raises(Rejected, match=message):
        layout(data)


def test_a_universal_vtt_file_brings_its_grid(layout):
    image = plain_image((640, 384))
    assert layout(universal_vtt(image, 10, 6, origin=(46, 41))) == (10, 6, 64, (0, 0))
    assert layout(b"\xef\xbb\xbf\n" + universal_vtt(image, 10, 6)) == (10, 6, 64, (0, 0))
    assert layout(universal_vtt(image, 10, 6, origin=(3.5, -0.25))) == (11, 7, 64, (0.5, 0.75))


def test_the_grid_of_a_scaled_image_holds_to_the_far_corner(layout):
    columns, rows, cell_px, _ = layout(universal_vtt(plain_image((1735, 694)), 25, 10))
    assert (columns, rows, cell_px) == (25, 10, pytest.approx(69.4))


@pytest.mark.parametrize(
    ("size", "name", "expected"),
    [
        ((900, 600), "Crypt [15x10].png", (15, 10, 60)),
        ((900, 600), "crypt 10 X 15 night.png", (15, 10, 60)),
        ((900, 630), "crypt_900x630_90ppi.png", (10, 7, 90)),
        ((2100, 1400), "Crypt 300dpi.jpg", (15, 10, 140)),
        ((840, 560), "crypt 3x3.png", (6, 4, 140)),
        ((701, 333), "crypt.png", (10, 5, 70)),
    ],
)
def test_the_grid_of_a_plain_image_is_guessed_from_its_name_and_size(layout, size, name, expected):
    assert layout(plain_image(size), name)[:3] == expected


def test_a_picture_is_the_middle_square_made_small(tmp_path):
    image = Image.new("RGB", (3300, 1100), RED)
    image.paste(BLUE, (1100, 0, 2200, 1100))
    (tmp_path / "photo").write_bytes(saved(image))
    picture = opened(cut_picture(tmp_path / "photo")[1])
    assert (picture.format, picture.size, picture.getpixel((2, 2))) == ("WEBP", (256, 256), near(BLUE))
    assert picture.getpixel((255, 255)) == near(BLUE)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_piece_of_a_turned_image_comes_from_its_place(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(noise((30, 20)), exif=exif)
    expected = ImageOps.exif_transpose(opened(data)).crop((3, 5, 10, 16))
    assert Source(io.BytesIO(data)).piece(3, 5, 7, 11).tobytes() == expected.tobytes()


def chunk(kind, data, checksum=None):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum or zlib.crc32(kind + data))


def png_with(extra, at=33):
    data = saved(halves())
    return data[:at] + extra + data[at:]


def with_unreadable_exif(format):
    exif = Image.Exif()
    exif[0x010E] = "A crypt"
    return saved(halves(), format, exif=exif).replace(b"MM\0*", b"junk")


LARGE_XMP = b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(b" " * 3_000_000)
FLAWED = {
    **{f"EXIF of a {each}": with_unreadable_exif(each) for each in ("JPEG", "WEBP", "PNG", "AVIF")},
    "EXIF with a right checksum": png_with(chunk(b"eXIf", b"junk")),
    "large XMP": png_with(chunk(b"iTXt", LARGE_XMP)),
    "large XMP after the pixels": png_with(chunk(b"iTXt", LARGE_XMP), -12),
    "a wrong checksum": png_with(chunk(b"pHYs", bytes(9), checksum=1)),
    "a short chunk": png_with(chunk(b"pHYs", b"\1")),
    "a huge profile": png_with(chunk(b"iCCP", b"a\0\0" + zlib.compress(bytes(3_000_000)))),
    "a PNG with no end": saved(halves())[:-12],
    "a JPEG with no end": saved(halves(), "JPEG")[:-2],
    "a progressive JPEG with no end": saved(halves(), "JPEG", progressive=True)[:-2],
    "a GIF with no end": saved(halves(), "GIF")[:-1],
    **{
        f"a JPEG with a short {name[:3].decode()} segment": b"\xff\xd8\xff"
        + struct.pack(">BH", marker, len(name) + 2)
        + name
        + saved(halves(), "JPEG")[2:]
        for marker, name in [
            (0xE0, b"JFIF\0"),
            (0xE2, b"ICC_PROFILE\0"),
            (0xED, b"Photoshop 3.0\x008BIM\3\xed"),
        ]
    },
}


@pytest.mark.parametrize("data", FLAWED.values(), ids=FLAWED)
def test_flaws_outside_the_pixels_do_no_harm(data, tmp_path):
    assert (shown(data).getpixel((8, 8)), shown(data).getpixel((56, 24))) == (near(RED), near(BLUE))
    (tmp_path / "photo").write_bytes(data)
    assert opened(cut_picture(tmp_path / "photo")[1]).getpixel((2, 2)) == near(RED)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "AVIF", "GIF"])
@pytest.mark.parametrize("share", [0.5, 0.9, 0.98])
def test_missing_pixels_are_never_made_up(format, share):
    data = saved(noise((200, 200)), format)
    with pytest.raises(Rejected, match="cut off"):
        cut(data[: int(len(data) * share)])


@pytest.mark.parametrize(
    ("bits", "colour_type", "row", "clear"),
    [
        (16, 0, struct.pack(">2H", 30_000, 30_001), struct.pack(">H", 30_000)),
        (16, 2, struct.pack(">6H", *[30_000] * 5, 30_001), struct.pack(">3H", *[30_000] * 3)),
        (4, 0, b"\x78", struct.pack(">H", 7)),
    ],
    ids=["16-bit grey", "16-bit colour", "4-bit grey"],
)
def test_exactly_the_transparent_value_is_transparent_at_every_depth(bits, colour_type, row, clear):
    header = chunk(b"IHDR", struct.pack(">IIBBxxx", 2, 1, bits, colour_type))
    pixels = chunk(b"IDAT", zlib.compress(b"\0" + row))
    tile = shown(plain_image()[:8] + header + chunk(b"tRNS", clear) + pixels + chunk(b"IEND", b""))
    assert tile.getchannel("A").tobytes() == b"\0\xff"


@pytest.mark.parametrize(
    ("mode", "format"),
    [(mode, format) for mode in ("RGB", "RGBA") for format in ("PNG", "WEBP", "AVIF")] + [("RGB", "JPEG")],
)
def test_the_usual_formats_are_not_decoded_into_memory(mode, format, monkeypatch):
    data = saved(noise((40, 40), mode=mode), format)
    expected = opened(data).tobytes()
    monkeypatch.setattr(type(opened(data)), "load", None)
    found = Source(io.BytesIO(data)).piece(0, 0, 40, 40).tobytes()
    assert list(found) == pytest.approx(list(expected), abs=12)
