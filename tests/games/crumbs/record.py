from games.core.errors import IllegalStep
from games.records.fields import BadRecord, confirm
from games.records.replay import BaseReplay
from tests.games.crumbs import rules


class Replay(BaseReplay):
    def __init__(self, record, seed):
        self._heap = rules.deal(len(record["players"]), record["options"]["most"], seed)
        confirm(record, deal={"secrets": self._heap.secrets})

    @property
    def progress(self):
        return self._heap

    def play(self, entry, following):
        try:
            self._heap = rules.play(self._heap, entry["seat"], entry["kind"], entry["steps"])
        except IllegalStep as error:
            raise BadRecord(error.detail) from None

    def places(self):
        return rules.places(self._heap)
