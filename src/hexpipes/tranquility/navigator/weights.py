"""The cooperative strategy's numbers, tuned by self-play. The unit is roughly one card's worth."""

# The scarcity of a gap's numbers.
CROWDING_PER_CELL = 2.7
CROWDING_PER_CELL_SQUARED = 0.5
SHORTFALL = 5.6
ARRIVAL_CHANCE = 0.6  # that an unseen Island will be at hand when it is wanted
UNFILLABLE_CELL = 1000  # for each cell that can never be filled

# The cards that filling a gap will cost, as compared with other gaps.
COST_PER_NEIGHBOR = -0.83
COST_OF_EVEN_LENGTH = 1.16
COST_PER_SPACING = 0.48

# The price of spending a card, which falls as the cards to spare for each empty cell rise.
PRICE_WITH_NONE_TO_SPARE = 3.8
PRICE_DECAY = 0.5
MOST_TO_SPARE = 4
OWN_SUPPLY = 2.3
RESERVE_PER_SEAT = 2

# The worth of a card in the hand.
WORTH_OF_SCARCITY = 0.43
WORTH_OF_FIT = 0.33
GOOD_FIT = 4.0  # an Island with a lower penalty than this is worth keeping for its fit
WORTH_OF_COMPASS = 500
WORTH_OF_WILD = 8
WORTH_OF_LATE_FINISH = 7
WORTH_OF_LAST_FINISH = 16

# The penalty of an action, besides the worth of the cards that it spends.
IDLING = 2.8
IDLING_IN_CARDS = 6.1
FLIPPING = 1.4
CLEARING = -7.4
EXPLORING = -2.3  # best done early, while a Storm or a Sea Monster does little harm

# The worth that a seat gives up for the Start, for each card by which it is short of its share.
GENEROSITY = 1.5
