from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from games.core.drawing import draw

IDENTITY_FORM = "/admin/venue/identity/1/change/"


def png(width=300, height=200, inside='<circle cx="90" cy="90" r="80" fill="teal"/>'):
    size = f'width="{width}" height="{height}"'
    return draw(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{inside}</svg>')


def set_identity(staff, logo=None, **fields):
    files = {"new_logo": SimpleUploadedFile("logo.png", logo, "image/png")} if logo else {}
    return staff.post(IDENTITY_FORM, {**fields, **files})


class Head(HTMLParser):
    """A page's <meta> tags, as a crawler reads them."""

    def __init__(self, page):
        super().__init__()
        self.meta = {}
        self.feed(page.text.partition("</head>")[0])

    def handle_starttag(self, tag, attrs):
        if tag == "meta" and "content" in (attrs := dict(attrs)):
            self.meta[attrs.get("property") or attrs.get("name")] = attrs["content"]


def meta_of(page):
    return Head(page).meta
