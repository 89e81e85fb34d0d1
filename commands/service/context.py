"""What a command works with: the campaign, the actor, and the shared options."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeVar, cast

from commands.service.actors import Actor, NotAllowed, Seat, seat_of
from commands.service.arguments import entry_number
from commands.service.host import Host
from commands.service.misplaced_marks import check_unmarked
from commands.service.options import Options
from ledger.cards.card_parser import phrases
from ledger.engine.action import Action
from ledger.engine.decision import Call, Decision
from ledger.engine.supply import Supply, read_dice
from ledger.engine.view import View
from ledger.errors import BadInput, LedgerError, Overrulable, Refused, Remedy
from ledger.journal.entry import Entry
from ledger.money.purse import coinage
from ledger.store.watch import Watch
from ledger.unit_of_work import Performed, UnitOfWork
from ledger.world.calendar import Moment
from ledger.world.names import HOLDERS, Named, find, name_of
from ledger.world.parties import Sitting, sitting_parties, usual_party
from ledger.world.session import Session
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import listed
from projections.engine.audience import Audience
from projections.history.entries import just_made

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel

T = TypeVar("T", covariant=True)


class Yielding(Protocol[T]):
    def perform(self, decision: Decision) -> T: ...


class Recorded(NamedTuple, Generic[T]):
    entry: Entry
    outcome: T
    report: Answer


class Sealed(NamedTuple):
    seal: str


def supply_for(options: Options, *, deal: bool) -> Supply:
    """The cards and dice that were typed. With `deal`, the ledger supplies any that were not."""
    cards = None if options.cards is None else phrases(",".join(options.cards))
    return Supply(cards, None if options.dice is None else read_dice(" ".join(options.dice)), deal=deal)


class Context:
    def __init__(
        self,
        view: View,
        actor: Actor,
        options: Options,
        host: Host,
        *,
        model: Callable[[], "ReadModel"] | None = None,
        seat: Seat | None = None,
        watch: Watch | None = None,
    ) -> None:
        """`seat` is the actor's, if it has been looked up already. Only a read has a `watch`."""
        self.view = view
        self.watch = watch
        self.actor = actor
        self.options = options
        self.host = host
        # None for the GM.
        self.seat: Seat | None = None if actor.player is None else seat or seat_of(view, actor.player)
        # Whose PCs are meant where a command names nobody: the seat's, or those of a player who asked for it.
        self.speaker = self.seat
        if self.seat and (actor.secrets or actor.author is not None):
            raise NotAllowed(f"Only the GM can {'see secrets' if actor.secrets else 'name an author'}.")
        # Whether to show every secret.
        self.gm = actor.secrets
        self.supply = Supply()
        # Whether its actions are being tried on an overlay, to be kept as a secret.
        self.in_secret = False
        # The players who are to be told of that secret.
        self.whisper_to: tuple[str, ...] = ()
        self.performed: list[Performed] = []
        self.rests_on_secret = False
        # In a command file, a failure that only a secret can cause waits for the public checks of every line.
        self.holds_back = False
        self.held_back: LedgerError | None = None
        self._guards_passed: list[str] = []
        # A late entry stays that party's, though its PCs may have moved to another since.
        self._party_then: str | None = None
        self._model = model

    @property
    def audience(self) -> Audience:
        return Audience(self.gm, self.seat.pcs if self.seat else ())

    @property
    def author(self) -> str:
        """The name that a change is recorded under."""
        author = self.seat.player if self.seat else self.actor.author
        if author is None:
            raise BadInput(
                "There is no name to record this under.", say("Give --author, or set CAMPAIGN_AUTHOR.")
            )
        return author

    @property
    def model(self) -> "ReadModel":
        if self._model is None:
            raise RuntimeError("Only a read command has the read model.")
        return self._model()

    @cached_property
    def party(self) -> str | None:
        """The party named with --party."""
        return None if self.options.party is None else self.find(self.options.party, "party")

    @cached_property
    def party_meant(self) -> str:
        """G7: the party named with --party, or else the player's, or else the one that is or was playing."""
        return self.party or self._implied_party() or usual_party(self.view)

    @property
    def is_late(self) -> bool:
        return self.options.happened is not None

    @cached_property
    def corrects(self) -> int | None:
        """The entry named with --corrects. `last` is the same one for all that a command records."""
        return None if self.options.corrects is None else entry_number(self.view, self.options.corrects)

    def party_to_receive(self) -> str:
        """As `party_meant`, for an award, a split or a find that names nobody. It must be beyond doubt."""
        if party := self.party or self._implied_party():
            return party
        if len(sitting := sitting_parties(self.view)) > 1:
            names = listed(name_of(self.view, each) for each in sitting)
            raise Refused("G7", f"{names} each have a game session under way.", Remedy("party.say_which"))
        return usual_party(self.view)

    def party_about(self, refs: Iterable[str]) -> str | None:
        """With several game sessions under way, words about a party or its PC belong to that party's."""
        sitting = [] if self.party or self._implied_party() else sitting_parties(self.view)
        parties = (self.view.load(Sheet, ref).party or ref for ref in refs if len(sitting) > 1)
        return next((party for party in parties if party in sitting), None)

    def _implied_party(self) -> str | None:
        if self.seat:
            playing = (pc for pc in self.seat.pcs if not self.view.load(Named, pc).retired)
            parties = [self.view.load(Sheet, pc).party for pc in playing]
            sitting = (each for each in parties if each and self.view.load(Sitting, each).session)
            return next(chain(sitting, parties), None)
        return late.party if (late := self._late_session()) else None

    def _late_session(self) -> Session | None:
        late = Moment.read(self.options.happened) if self.options.happened else None
        return self.view.load(Session, str(late.number)) if late and late.unit == "session" else None

    def pcs_present(self, party: str) -> list[str]:
        """G13: who gets what names nobody. For an entry recorded late, it is those who were there then."""
        # Every command loads this module, and few of them ask who is present.
        from ledger.play.attendance import present

        if not self.options.happened:
            return present(self.view, party)
        # Few entries are recorded late.
        from ledger.play.earlier import present_at

        self._party_then = party
        return present_at(self.view, party, Moment.read(self.options.happened))

    def find(self, typed: str, *kinds: str) -> str:
        return find(self.view, typed, *kinds)

    def holder(self, typed: str) -> str:
        return self.find(typed, *HOLDERS)

    def money(self, typed: str) -> int:
        return coinage(self.view).parse(typed)

    def require_own(self, *characters: str) -> None:
        """G11: a player acts only for their own PCs."""
        for each in characters:
            if self.seat:
                self.seat.require_own(self.view, each)

    def is_locked(self, ref: str) -> bool:
        """Whether a rule file keeps this counter or deck from whoever is acting."""
        if not (self.seat and self.view.has_played("rules")):
            return False
        # Only a campaign with a rule file needs this.
        from ledger.rules.book import locked

        return ref in locked(self.view)

    def require_member(self, party: str) -> None:
        """G11: a choice of the whole party's may be made by any of its players."""
        if self.seat:
            self.seat.require_member(self.view, party)

    def refuse(self, rule: str, message: str) -> None:
        """Stop for a guard, unless the GM overrules it (G4)."""
        if self.options.overrule is None:
            raise Overrulable(rule, message)
        if rule not in self._guards_passed:
            self._guards_passed.append(rule)

    def call(self, party: str | None = None) -> Call:
        """The terms of an action, for the party named with --party, or else for `party`."""
        options, seated = self.options, self.seat is not None
        return Call(
            self.author,
            self.party or party or self._party_then,
            options.overrule,
            self.corrects,
            options.happened,
            seated,
            self.in_secret,
            tuple(self._guards_passed),
            usual_party=self.party or party or self.party_meant,
        )

    def perform(self, action: Yielding[T], party: str | None = None) -> Recorded[T]:
        """Perform one action. It is saved with the rest of the command, or not at all."""
        if not isinstance(self.view, UnitOfWork):
            raise RuntimeError("A read command cannot perform an action.")
        check_unmarked(cast(Action, action), self.options.overrule)
        performed = self.view.perform(cast(Action, action), self.call(party), self.supply)
        self.performed.append(performed)
        report = just_made(self.view, performed.entry, performed.outcome, gm=self.gm)
        if self.options.overrule is not None and not performed.header.overrule:
            report.note("No rule stood in the way, so no overrule is recorded.")
        if performed.header.corrects and len(self.performed) == 1:
            # Few entries correct another.
            from projections.history.earlier_corrections import earlier_corrections

            report.add(earlier_corrections(self.view, performed.entry, gm=self.gm))
        return Recorded(performed.entry, cast(T, performed.outcome), report)

    def do(self, action: Action, party: str | None = None) -> Answer:
        """As `perform`, for a command that needs only the report."""
        return self.perform(action, party).report

    def rests_on(self, secrets: Iterable[str], failure: LedgerError | None = None) -> None:
        """Declare that how a command came out depends on these digests, and raise any failure that they caused.

        Call it after performing, so that every public reason to refuse comes first.
        """
        store = self.view.timeline.store
        if not self.gm and any(store.secret(digest) for digest in secrets):
            self.rests_on_secret = True
        if failure and not (self.holds_back and self.rests_on_secret):
            raise failure
        self.held_back = self.held_back or failure

    def sealed(self, report: Answer) -> Answer:
        """The report, ending with the seal of the latest entry."""
        seal = self.view.head.seal
        return report.add(Answer(Sealed(seal), f"Seal, for the players to keep: {seal}"))
