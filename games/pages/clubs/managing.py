"""Starting a club, and the page of its organisers."""

from hashlib import sha256

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in
from games.actions.clubs.founding import NewClub, create_club, edit_club
from games.actions.lists.members import invite_members
from games.errors import Problem
from games.models import Admission, Club, Joining
from games.models.club import MAX_CLUB_NAME, MAX_CLUB_TEXT
from games.pages.clubs.access import organised_club
from games.pages.lists import list_page
from games.pages.sharing import qr_response, share_link
from games.pages.table_forms import new_nonce, nonce_field, show_problem
from games.queries.club_access import role_in
from games.queries.clubs import candidates_of

_BANS_SHOWN = 200
_WAYS_IN = [
    (Joining.OPEN.value, gettext_lazy("Anyone")),
    (Joining.REQUEST.value, gettext_lazy("By request")),
    (Joining.LINK.value, gettext_lazy("By link")),
]


class ClubDetailsForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_CLUB_NAME)
    description = forms.CharField(
        label=gettext_lazy("About the club"),
        max_length=MAX_CLUB_TEXT,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
    joining = forms.ChoiceField(
        label=gettext_lazy("Who can join"),
        choices=_WAYS_IN,
        initial=Joining.OPEN.value,
        widget=forms.RadioSelect,
    )


class NewClubForm(ClubDetailsForm):
    nonce = nonce_field()
    private = forms.BooleanField(
        label=gettext_lazy("Private"),
        required=False,
        help_text=gettext_lazy(
            "Only members see the club, its events and its matches. Others need its link, even "
            "to ask to join. You cannot change this later."
        ),
    )
    safe = forms.BooleanField(
        label=gettext_lazy("Safe mode, for a club of children"),
        required=False,
        help_text=gettext_lazy(
            "Members chat by set phrases, meet no strangers and have no public profile. The club "
            "is hidden, and you admit each member who asks through its link."
        ),
    )

    def terms(self) -> NewClub:
        data = self.cleaned_data
        is_too_open = data["private"] and data["joining"] == Joining.OPEN
        joining = Joining.LINK if is_too_open else data["joining"]
        joining = Joining.REQUEST if data["safe"] else joining
        return NewClub(data["name"], data["description"], joining, data["private"], data["safe"])


@login_required
@never_cache
def new_club(request: HttpRequest) -> HttpResponse:
    form = NewClubForm(request.POST or None)
    if form.is_valid():
        # A double click sends the same nonce and terms twice, and makes one club.
        key = sha256(f"{form.cleaned_data['nonce'] or new_nonce()} {form.terms()}".encode())
        try:
            owner = signed_in(request)
            return redirect(create_club(owner, form.terms(), timezone.now(), key.hexdigest()))
        except Problem as problem:
            show_problem(form, problem)
    return render(request, "clubs/new.html", {"form": form})


@login_required
@never_cache
def manage(request: HttpRequest, club_id: str) -> HttpResponse:
    club, user = organised_club(request, club_id), signed_in(request)
    initial = {name: getattr(club, name) for name in ClubDetailsForm.base_fields}
    form = ClubDetailsForm(request.POST or None, initial=initial)
    if club.safe:
        form.fields["joining"].choices = _WAYS_IN[1:2]  # type: ignore[attr-defined]
    elif club.private:
        form.fields["joining"].choices = _WAYS_IN[1:]  # type: ignore[attr-defined]
    if form.is_valid():
        try:
            return redirect(edit_club(club.id, user, **form.cleaned_data))
        except Problem as problem:
            show_problem(form, problem)
    context = {
        "club": club,
        "role": role_in(club.id, user),
        "is_organiser": True,
        "form": form,
        "link": _link(request, club),
        "has_code": _has_code(club),
        "requests": candidates_of(club, Admission.REQUESTED),
        "bans": candidates_of(club, Admission.BANNED).reverse()[:_BANS_SHOWN],
    }
    return render(request, "clubs/manage.html", context)


@login_required
@never_cache
def qr_code(request: HttpRequest, club_id: str) -> HttpResponse:
    return qr_response(_link(request, organised_club(request, club_id)))


def _has_code(club: Club) -> bool:
    return club.is_hidden or club.joining == Joining.LINK


def _link(request: HttpRequest, club: Club) -> str:
    query = {"code": club.code} if _has_code(club) else {}
    return share_link(request, reverse("club", args=[club.id], query=query))


@login_required
@never_cache
def invite(request: HttpRequest, club_id: str) -> HttpResponse:
    club = organised_club(request, club_id)
    return list_page(request, invite_members, club, "lists/members.html", club=club)
