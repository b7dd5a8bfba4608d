"""The interface of a harness. Its module is named after its catalog entry, and gives its subclass as `HARNESS`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache

from agentfs_wiki.catalog.owner import Owner
from agentfs_wiki.harnesses.chain import Chain, Section, in_order
from agentfs_wiki.harnesses.files import Files
from agentfs_wiki.harnesses.listing import ListingBudget, listing
from agentfs_wiki.harnesses.offers import Offer, Offers
from agentfs_wiki.model import Kind, names


class Harness(ABC):
    """An instance serves one reading of the workspace."""

    notes: tuple[str, ...] = ()
    """How it loads files, in a few paragraphs for the reader."""
    has_profiles = False
    """Whether its chains differ by profile. They are then the same in every folder."""
    is_default = False
    """Whether it works in a project that shows no sign of it, so that it is always checked."""
    reads_below = False
    """Whether work on a file below the working folder brings in the instructions on the way to it."""

    def __init__(self, owner: Owner, files: Files) -> None:
        self.owner = owner
        self.files = files
        self.home = files.home(owner.home) if owner.home else None
        """The path of its folder in the home directory; None if that does not count."""
        self.offers = Offers(files)
        self.chains_in = cache(self.chains)
        """`chains`, worked out once for each folder."""
        # Most folders are offered the same as the root.
        self._listing = cache(lambda offers: listing(offers, self.listing_budget()))

    @abstractmethod
    def chains(self, folder: str) -> Sequence[Chain]:
        """What it loads when it starts in a folder: one chain, or one for each profile, the default first."""

    def context(self, folder: str, file: str = "") -> list[Chain]:
        """All that the agent is given: the chains with their listing, and what work on a file adds."""
        found = []
        for chain in self.chains_in(folder):
            sections = self._with_file(chain, file) if file else chain.sections
            offers = [*self.offers.of(self.owner.name, folder), *self._rules_on_request(sections)]
            found.append(
                chain._replace(
                    sections=sections,
                    file=file,
                    listing=self._listing(tuple(offer for offer in offers if offer.is_usable and offer.is_listed)),
                    listing_budget=self.listing_budget(),
                    unusable=tuple(offer for offer in offers if not offer.is_usable),
                )
            )
        return found

    def listing_budget(self) -> ListingBudget | None:
        return None

    def _with_file(self, chain: Chain, file: str) -> tuple[Section, ...]:
        sections = {section.file: section for section in chain.sections}
        if self.reads_below and names.is_under(file, chain.folder):
            for section in self.chains_in(names.parent(file))[0].sections:
                known = sections.get(section.file)
                if section.loaded_bytes and not (known and known.loaded_bytes):
                    reason = (
                        section.reason if section.reason.startswith("Imported") else f"It lies on the way to {file}."
                    )
                    sections[section.file] = section._replace(activation="glob", reason=reason)
                elif not known:
                    sections[section.file] = section
        return in_order([section.with_file(file) for section in sections.values()])

    def _rules_on_request(self, sections: Sequence[Section]) -> list[Offer]:
        return [
            Offer(Kind.RULE, names.stem(each.file), each.file, each.page, each.rules[0].description, is_listed=True)
            for each in sections
            if each.activation == "on-request"
        ]

    def is_used(self) -> bool:
        return self.files.show_use_of(self.owner)

    def is_checked(self) -> bool:
        return self.is_default or self.is_used()

    def describe(self, chain: Chain) -> str:
        """The words with which a finding about the chain starts."""
        return f"{chain.title}, started in {chain.folder}/," if chain.folder else chain.title
