"""The strategies' numbers, which ``tools/tune_navigator.py`` can tune by self-play."""

from attrs import frozen


@frozen(eq=False, kw_only=True)
class TeamWeights:
    """For a team. The unit is roughly one card's worth."""

    # The scarcity of a gap's numbers.
    crowding_per_cell: float = 2.7
    crowding_per_cell_squared: float = 0.5
    shortfall: float = 5.6
    arrival_chance: float = 0.6  # that an unseen Island will be at hand when it is wanted
    exposure: float = 0  # for each of its cells that explores, and so may need a second Island

    # The cards that filling a gap will cost, as compared with other gaps.
    cost_per_neighbor: float = -0.83
    cost_of_even_length: float = 1.16
    cost_per_spacing: float = 0.48
    cost_of_one_cell: float = 0

    # The price of a card, which falls as the cards to spare for each empty cell rise.
    price_with_none_to_spare: float = 3.8
    price_decay: float = 0.5
    own_supply: float = 2.3
    reserve_per_seat: float = 2

    # The worth of a card in the hand.
    worth_of_scarcity: float = 0.43
    worth_of_fit: float = 0.33
    good_fit: float = 4.0  # an Island with a lower penalty than this is worth keeping for its fit
    worth_of_wild: float = 8
    worth_of_late_finish: float = 7
    worth_of_last_finish: float = 16

    # The penalty of an action, besides the worth of the cards that it spends.
    idling: float = 2.8
    idling_in_cards: float = 6.1
    flipping: float = 1.4
    clearing: float = -7.4
    exploring: float = -2.3  # best done early, while a Storm or a Sea Monster does little harm
    exploring_per_lead: float = 0  # most exploration cards spare a turn, which the poor need most
    unpaid_share: float = 0  # of a cost, times the chance that the Island will be lifted

    # The worth that a seat gives up for the Start, for each card by which it is short of its share.
    generosity: float = 1.5


@frozen(eq=False, kw_only=True)
class DuelWeights:
    """For the competitive game. The unit is a point."""

    #: The share of its points that a hand's best card is worth, and how it falls for each next one.
    prospect: float = 0.7
    prospect_decay: float = 0.6
    #: What a card gains merely by having a cell, since the other choice is to discard two.
    playable: float = 2
    #: The worth of an unknown card, if every unseen Island could be placed for nothing.
    unknown: float = 3
    #: For each run of two that can still grow.
    open_pair: float = 0.4


TEAM = TeamWeights()
PYRAMID = TeamWeights(
    crowding_per_cell=2.49,
    crowding_per_cell_squared=0.596,
    shortfall=8.08,
    arrival_chance=0.692,
    exposure=2.2,
    cost_per_neighbor=-0.893,
    cost_of_even_length=1.27,
    cost_per_spacing=0.551,
    cost_of_one_cell=-0.279,
    price_with_none_to_spare=5.18,
    price_decay=0.566,
    own_supply=3.96,
    reserve_per_seat=1.02,
    worth_of_scarcity=0.808,
    worth_of_fit=0.358,
    good_fit=4.53,
    worth_of_late_finish=7.44,
    worth_of_last_finish=17.8,
    idling=2.51,
    idling_in_cards=7.2,
    clearing=-5.31,
    exploring=-2.16,
    exploring_per_lead=1.04,
    unpaid_share=0.284,
)
DUEL = DuelWeights()
