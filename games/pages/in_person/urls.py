from django.urls import path

from games.pages.in_person import entrants, results, showing

urlpatterns = [
    path("entrants/", entrants.entrants, name="entrants"),
    path("results/", results.tables, name="results"),
    path("results/<int:round>/<int:table>/", results.table, name="table_result"),
    path("projector/", showing.projector, name="projector"),
    path("print/pairings/", showing.printout, {"sheet": "pairings"}, name="print_pairings"),
    path("print/slips/", showing.printout, {"sheet": "slips"}, name="print_slips"),
    path("print/standings/", showing.printout, {"sheet": "standings"}, name="print_standings"),
]
