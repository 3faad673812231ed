"""A current Hero Lab portfolio, which is a zip, as one XML text."""

import io
import zipfile
import zlib
from xml.etree.ElementTree import Element, SubElement, tostring

from ledger.formats.files import xmlfiles
from ledger.formats.files.textfiles import decoded
from ledger.writing import limits
from projections.refusal import Refusal

# The other methods unpack without bound.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, NotImplementedError, OverflowError)


def as_xml(data: bytes, name: str) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return tostring(_Portfolio(archive, name).characters(), encoding="unicode")
    except _BROKEN as error:
        hint = "If it is a portfolio, save it again in Hero Lab."
        raise Refusal(f"{name} is a zip that cannot be read: {str(error)[:200]}.", hint, code="bad-file") from None


class _Portfolio:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self.archive, self.name = archive, name
        self._members = {each.filename.replace("\\", "/").lower(): each for each in archive.infolist()}
        self._unpacked = self._tags = 0

    def _read(self, path: str) -> Element | None:
        member = self._members.get(path.replace("\\", "/").lower())
        if member is None:
            return None
        if member.compress_type not in _METHODS:
            raise Refusal(f"{self.name} is not packed as Hero Lab packs a portfolio.", code="bad-file")
        self._unpacked += member.file_size
        limits.number(self._unpacked, "the bytes that a portfolio unpacks to", 0, limits.MOST_BYTES)
        with self.archive.open(member) as file:
            text = decoded(file.read(member.file_size), f"{self.name}'s {member.filename[:80]!r}")
        self._tags += xmlfiles.tags_in(text)
        limits.number(self._tags, "the tags and attributes of a portfolio", 0, xmlfiles.MOST_TAGS)
        return xmlfiles.parse(text)

    def characters(self) -> Element:
        index = self._read("index.xml")
        if index is None:
            hint = "Save a spreadsheet as CSV, and a document as plain text. Unpack any other zip."
            raise Refusal(f"{self.name} is a zip, but not a Hero Lab portfolio.", hint, code="bad-file")
        whole, minions = Element("document"), set[str | None]()
        for listed in index.iter("character"):
            # A companion is also inside its master's file, which comes first.
            if listed.get("name") in minions:
                minions.remove(listed.get("name"))
                continue
            own = self._file_of(listed)
            if own is None:
                # So that they are refused by name, and not lost.
                SubElement(whole, "character", name=listed.get("name", ""))
            else:
                whole.extend(own.findall("public/character"))
                minions |= {each.get("name") for each in own.iterfind(".//minions/character")}
        return whole

    def _file_of(self, listed: Element) -> Element | None:
        for block in (*listed.findall("statblocks/statblock"), *listed.findall("statblock")):
            if block.get("format", "").lower() == "xml":
                found = self._read(f"{block.get('folder', '')}/{block.get('filename', '')}".lstrip("/"))
                return found if found is not None and found.find("public/character") is not None else None
        return None
