"""Small PDFs and fonts, built in memory from text written for these tests."""

import io

import pikepdf
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import Dictionary, Name

import unshape

IDENTITY = Name("/Identity-H")
HELVETICA = {"/Type": Name.Font, "/Subtype": Name.Type1, "/BaseFont": Name.Helvetica, "/Encoding": Name.WinAnsiEncoding}


class Builder:
    """A PDF in the making. Every page has Helvetica as /H, and the fonts added so far."""

    def __init__(self):
        self.pdf = pikepdf.new()
        self.fonts = {"/H": self.pdf.make_indirect(Dictionary(HELVETICA))}

    def page(self, content, resources=None, **entries):
        page = self.pdf.add_blank_page(page_size=(600, 800)).obj
        page.Contents = self.stream(content)
        page.Resources = Dictionary(Font=Dictionary(self.fonts), **(resources or {}))
        for key, value in entries.items():
            page[f"/{key}"] = value
        return self

    def stream(self, data, **entries):
        return self.pdf.make_stream(data.encode("latin-1") if isinstance(data, str) else data, **entries)

    def form(self, content, **entries):
        return self.stream(content, Type=Name.XObject, Subtype=Name.Form, BBox=[0, 0, 600, 800], **entries)

    def image(self):
        sizes = {"Width": 1, "Height": 1, "BitsPerComponent": 8}
        return self.stream(b"\x80", Type=Name.XObject, Subtype=Name.Image, ColorSpace=Name.DeviceGray, **sizes)

    def font(self, name="F", **entries):
        self.fonts[f"/{name}"] = self.pdf.make_indirect(Dictionary(Type=Name.Font, **entries))
        return self

    def cid_font(self, texts, name="F", *, widths=None, program=None, encoding=IDENTITY, **descendant):
        """A font whose CID n has the text `texts[n]`, and is half an em wide unless `widths` says otherwise."""
        descriptor = Dictionary(Type=Name.FontDescriptor, FontName=Name.Test, Flags=4)
        if program:
            descriptor.FontFile2 = self.stream(program)
        listed = [item for cid, width in (widths or {}).items() for item in (cid, [width])]
        descendant.setdefault("CIDSystemInfo", Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0))
        inner = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=Name.Test,
            FontDescriptor=descriptor,
            DW=500,
            W=listed,
            **descendant,
        )
        mapping = {"ToUnicode": self.stream(to_unicode(texts))} if texts else {}
        return self.font(
            name, Subtype=Name.Type0, BaseFont=Name.Test, Encoding=encoding, DescendantFonts=[inner], **mapping
        )

    def bytes(self, **options):
        file = io.BytesIO()
        self.pdf.save(file, deterministic_id="encryption" not in options, **options)
        return file.getvalue()

    def load(self, **options):
        return unshape.load(self.bytes(), **options)


def to_unicode(texts):
    rows = [f"<{code:04x}> <{text.encode('utf-16-be').hex()}>" for code, text in texts.items()]
    header = "/CIDInit /ProcSet findresource begin 12 dict begin begincmap"
    header += " 1 begincodespacerange <0000> <ffff> endcodespacerange"
    return "\n".join([header, f"{len(rows)} beginbfchar", *rows, "endbfchar endcmap end end"])


def show(*cids):
    return "<" + "".join(f"{cid:04x}" for cid in cids) + "> Tj"


def actual_text(text, content):
    return f"/Span <</ActualText <feff{text.encode('utf-16-be').hex()}>>> BDC {content} EMC"


def line(content, font="H", y=700, size=10):
    return f"BT /{font} {size} Tf 100 {y} Td {content} ET "


def text_of(content, resources=None, **entries):
    return Builder().page(content, resources, **entries).load().text


def drawn(*lines, narrow=""):
    """A page that draws lines of glyphs from left to right. A glyph is named by the text that its map gives.

    A line is a string, for one glyph to a character, or a list. Glyphs that are in `narrow` have no width.
    """
    codes = {text: code for code, text in enumerate(dict.fromkeys(text for each in lines for text in each), 1)}
    widths = {code: 0 for text, code in codes.items() if text in list(narrow)}
    builder = Builder().cid_font({code: text for text, code in codes.items()}, widths=widths)
    content = [line(show(*map(codes.get, each)), "F", 700 - 14 * at) for at, each in enumerate(lines)]
    return builder.page("".join(content))


def true_type(names, cmap, features="", *, keep_names=False):
    """A TrueType font whose glyph n, from 1, is called `names[n - 1]`. Each is drawn as a plain box."""
    order = [".notdef", *names]
    pen = TTGlyphPen(None)
    pen.moveTo((50, 0))
    for corner in ((50, 600), (450, 600), (450, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(order)
    font.setupCharacterMap({ord(char): name for char, name in cmap.items()})
    font.setupGlyf(dict.fromkeys(order, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(order, (500, 50)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupPost(keepGlyphNames=keep_names)
    if features:
        addOpenTypeFeaturesFromString(font.font, features)
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()
