"""Terms, privacy, imprint and conduct."""

from django.utils.translation import gettext

from venue.models import LegalKind, LegalPage


def legal_page(kind: LegalKind) -> LegalPage:
    """The staff's, or else an unsaved one with the text that the site comes with."""
    written = LegalPage.objects.filter(kind=kind).first()
    return written or LegalPage(kind=kind.value, text="\n\n".join(_usual_paragraphs(kind)))


def unwritten_pages() -> list[LegalKind]:
    """Those that staff have never saved, and an imprint that still says that it is missing."""
    (blank,) = _usual_paragraphs(LegalKind.IMPRINT)
    saved = LegalPage.objects.exclude(kind=LegalKind.IMPRINT, text=blank)
    written = set(saved.values_list("kind", flat=True))
    return [kind for kind in LegalKind if kind not in written]


def _usual_paragraphs(kind: LegalKind) -> list[str]:
    match kind:
        case LegalKind.TERMS:
            return [
                gettext("This site is offered as it is. It may change, pause or close."),
                gettext(
                    "Keep your password to yourself, and keep to the [rules of conduct](/conduct/)."
                    " If you are a child, ask a parent or guardian before you sign up."
                ),
                gettext(
                    "What you write stays yours, and you let the site show it to those it is meant "
                    "for. Your matches and results are part of other players' histories too."
                ),
                gettext(
                    "Staff may remove text, annul results and suspend accounts that break these "
                    "terms. You can [export your data or delete your account](/accounts/data/) at "
                    "any time."
                ),
            ]
        case LegalKind.PRIVACY:
            return [
                gettext(
                    "This site stores what it needs to run your games, as listed below. It has no "
                    "advertising or tracking, and its pages load nothing from other sites."
                ),
                gettext(
                    "You can [export your data or delete your account](/accounts/data/) yourself. "
                    "For anything else, ask [whoever runs the site](/imprint/)."
                ),
            ]
        case LegalKind.IMPRINT:
            return [gettext("Whoever runs this site has not given their name and address yet.")]
        case LegalKind.CONDUCT:
            return [
                gettext("These are family games, and children play here."),
                gettext("**Be kind.** No insults, threats, hate or sexual content."),
                gettext(
                    "**Play fair.** Use one account, take no help in a rated match, and never lose "
                    "on purpose. A program plays only from a bot account."
                ),
                gettext("**Finish what you start.** If you must leave, resign."),
                gettext(
                    "**Keep private things private.** Never ask for, or post, anybody's address, "
                    "school, phone number or photo."
                ),
                gettext("**No spam,** and no passing for somebody else."),
                gettext(
                    "If somebody bothers you, block them and report it from their profile. Staff "
                    "can then see what happened."
                ),
            ]
