import codecs
import unicodedata
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from characters.rules.refusal import Refusal
from ssq_site.core.text_files import decode

TEXT = "Renée’s sheet\n• HP: 175\n"


@pytest.mark.parametrize(
    "raw",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32")),
        *(TEXT.encode(name) for name in ("utf-16-le", "utf-16-be")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
)
def test_however_it_was_saved_it_reads_the_same(raw):
    assert decode(raw).text == TEXT


@pytest.mark.parametrize("name", ["Pokémon", "D’Arcy", "Jürgen Größe", "“Bob” – €5", "Ñandú ½"])
def test_a_short_windows_file_is_not_garbled(name):
    text = f"name,price\n{name},11\n"
    assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize(
    "name", ["カービィ", "★☆♪", "🦊🔥 Fox", "محمد", "Ğüneş", "Mr. Game™", "Иван", "Heart 🩷"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_any_script_reads_from_unicode(name, encoding):
    text = f"Name: {name}\nHP: 100\n"
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("padding", ["", " "], ids=["as is", "a byte longer"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_an_odd_name_does_not_make_a_file_utf_16(encoding, padding):
    text = f"Name,Coins\nA¿,11{padding}\n"
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("padding", ["", " "], ids=["as is", "a byte longer"])
def test_a_nul_in_utf_8_is_refused_and_not_read_as_utf_16(padding):
    with pytest.raises(Refusal, match="not plain text"):
        decode(f"{TEXT}\0{padding}".encode())


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "PDF", "zip"])
def test_what_is_not_text_is_refused(kind):
    file = BytesIO()
    if kind == "zip":  # as a Word or Excel file is
        with ZipFile(file, "w") as archive:
            archive.writestr("sheet.xml", TEXT)
    else:
        Image.new("RGB", (8, 8)).save(file, kind)
    with pytest.raises(Refusal, match="not plain text"):
        decode(file.getvalue())


def test_an_empty_file_is_empty_text():
    assert decode(b"").text == ""


@pytest.mark.parametrize(
    ("codec", "expected_label"),
    [
        *(("utf-8", "UTF-8"), ("utf-8-sig", "UTF-8"), ("cp1252", "Windows-1252")),
        *(("utf-16", "UTF-16"), ("utf-16-be", "UTF-16")),
    ],
)
def test_the_encoding_is_named_as_an_editor_names_it(codec, expected_label):
    assert decode(TEXT.encode(codec)).encoding == expected_label


def test_an_ascii_file_is_not_called_a_windows_file():
    assert decode(b"Name,Coins\nFan,3\n").encoding == "ASCII"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_truncated_inside_a_character_is_refused(codec):
    with pytest.raises(Refusal):
        decode(f"{TEXT}é".encode(codec)[:-1])
