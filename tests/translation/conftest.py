import shutil

import pytest
from django.utils import translation

from tests.translation import catalogues
from tests.translation.catalogues import DOMAINS, LANGUAGE


@pytest.fixture(scope="session")
def translated(tmp_path_factory):
    """A copy of the source, with its messages extracted, pseudo-translated and compiled."""
    if not all(map(shutil.which, ["xgettext", "msguniq", "msgmerge", "msgattrib", "msgfmt"])):
        pytest.skip("the translation tests need GNU gettext's programs on the PATH")
    folder = tmp_path_factory.mktemp("translated")
    catalogues.copy_source(folder)
    for domain in DOMAINS:
        args = ["--locale", LANGUAGE, "--domain", domain, "--ignore", "static/vendor"]
        output = catalogues.manage(folder, "makemessages", *args)
        assert "warning" not in output, output
        catalogues.pseudo_translate(catalogues.po_file(folder, domain))
    catalogues.manage(folder, "compilemessages")
    return folder


@pytest.fixture
def abroad(translated, settings, client, fresh):
    """A browser that asks for the pseudo-translation."""
    settings.LOCALE_PATHS = [translated / "antsite" / "locale"]
    settings.LANGUAGES = [(code, code) for code in (settings.LANGUAGE_CODE, LANGUAGE)]
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = LANGUAGE
    yield client
    translation.deactivate()  # a request leaves its language active in this thread
