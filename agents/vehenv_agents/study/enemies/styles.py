"""Choosing a crew's style and nerve, and measuring whether its signature shows and pays off."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Indices, stack
from vehenv.simulation import Results, order_kinds
from vehenv_agents.arena.trials import Matchup
from vehenv_agents.playbooks.wording import tactics_of
from vehenv_agents.statistics import Rate, mean_of, rate_of
from vehenv_agents.study.enemies.fitting import Fitting

_SEEN: Final = 0.6  # the share of battles in which a signature must show within two rounds
_PAID: Final = 0.4  # of the orders that set something up, the share that must be followed through


@dataclass(frozen=True)
class Signature:
    """`uses` are of `order` in a battle, beside `drilled`'s in the same ship."""

    text: str
    order: str
    uses: Rate
    drilled_uses: Rate
    plain_uses: Rate | None = None
    """Those of the agent that the crew's lines go over."""
    early: Rate | None = None
    """The share of battles in which it gives the order in its first two rounds."""
    plain_early: Rate | None = None
    payoff: str | None = None
    """What the order sets up, if anything."""
    payoffs: Rate | None = None
    """In a battle, and no more than the orders that set them up."""


def _counts(fitting: Fitting, matchup: Matchup, ship: int, seeds: Indices, *orders: Sequence[str]) -> NDArray[np.int64]:
    """For each list of kinds of order, and each battle: how many of them the ship gave."""
    kinds = {name: kind for kind, name in order_kinds(matchup.encounter.ruleset).items()}

    def count(results: Results) -> NDArray[np.int64]:
        assert results.details is not None
        given = results.details.orders_by_ship[:, ship]
        return np.array([given[:, [kinds[name] for name in names]].sum(axis=1) for names in orders])

    return np.concatenate(fitting.trials.digests([matchup], seeds, count)[0], axis=1)


def early_share(fitting: Fitting, matchup: Matchup, ship: int, order: str, seeds: Indices) -> Rate:
    """Of battles in which the ship gives an order by the end of its second round."""
    record = stack([matchup.encounter.record])
    record["round_limit"] = np.minimum(record["round_limit"], fitting.posts[ship].second_round)
    opening = replace(matchup, encounter=replace(matchup.encounter, record=record))
    return rate_of((_counts(fitting, opening, ship, seeds, [order])[0] > 0).astype(float))


def signature_of(fitting: Fitting, matchup: Matchup, ship: int, name: str, seeds: Indices) -> Signature | None:
    """None unless the ship gives the order far more than its plain agent would, and follows it through."""
    style = tactics_of(matchup.encounter.ruleset)["styles"][name]
    order, payoff = style["counts"], style.get("payoff", {})
    uses, follow_ups = _counts(fitting, matchup, ship, seeds, [order], payoff.get("counts", []))
    usual = mean_of(_counts(fitting, fitting.plain, ship, seeds, [order])[0].astype(float))
    own, paid = mean_of(uses.astype(float)), mean_of(np.minimum(uses, follow_ups).astype(float))
    if own.low < max(2 * usual.high, usual.high + 0.25) or (payoff and paid.value < _PAID * own.value):
        return None
    drilled = Matchup.of(fitting.encounter, "drilled", "drilled")
    return Signature(
        style["signature"],
        order,
        own,
        mean_of(_counts(fitting, drilled, ship, seeds, [order])[0].astype(float)),
        plain_uses=usual,
        early=early_share(fitting, matchup, ship, order, seeds),
        plain_early=early_share(fitting, fitting.plain, ship, order, seeds),
        payoff=payoff.get("says"),
        payoffs=paid if payoff else None,
    )


def is_noticeable(early: Rate, otherwise: Rate) -> bool:
    """Whether a player would see within two rounds that a crew differs from one with the other share."""
    return early.value >= max(_SEEN, 2 * otherwise.value)


def choose_style(fitting: Fitting, ship: int, styles: Sequence[str], allowance: float) -> None:
    """The first that is noticeable, pays off and costs at most `allowance`; or else the cheapest that shows at all."""
    words, seeds = tactics_of(fitting.encounter.ruleset), fitting.trials.seeds(f"styles {ship}", 120)
    taken = {each.style for each in fitting.cast.characters.values()}
    shown = []
    for style in sorted(styles, key=taken.__contains__):
        for only_opens in (False, True):
            cast = fitting.cast.with_character(ship, style=style, only_opens=only_opens)
            matchup = fitting.matchup(cast)
            if (
                len(styles) > 1
                and not early_share(fitting, matchup, ship, words["styles"][style]["counts"], seeds).value
            ):
                break
            if not (found := signature_of(fitting, matchup, ship, style, seeds)):
                continue
            assert found.early is not None
            assert found.plain_early is not None
            is_faint, cost = not is_noticeable(found.early, found.plain_early), fitting.cost(cast)
            if not is_faint and cost <= allowance:
                fitting.cast = cast
                return
            shown.append((is_faint, cost, cast))
    default = fitting.cast.with_character(ship, style=styles[0] if len(styles) == 1 else None)
    fitting.cast = min(shown, key=lambda each: each[:2], default=(True, 0, default))[2]


def choose_nerve(fitting: Fitting, ship: int, nerves: Sequence[str], allowance: float) -> None:
    """The first of these that the ship can have, and that costs at most `allowance`."""
    post, words = fitting.posts[ship], tactics_of(fitting.encounter.ruleset)
    for nerve in nerves if post.may_leave else ():
        cast = fitting.cast.with_character(ship, nerve=nerve)
        if (post.leader or "flees_without" not in words["nerves"][nerve]["motive"]) and fitting.cost(cast) <= allowance:
            fitting.cast = cast
            return
