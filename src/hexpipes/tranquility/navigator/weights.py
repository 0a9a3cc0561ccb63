"""The cooperative strategy's numbers, tuned by self-play. The unit is roughly one card's worth."""

# The strain of a gap.
CROWDING_PER_CELL = 3.37
CROWDING_PER_CELL_SQUARED = 0.65
SHORTFALL = 3.26
#: The chance that an unseen Island will be at hand when it is wanted.
ARRIVAL_CHANCE = 0.6
#: For each cell that can never be filled.
DOOM = 1000

# The cards that filling a gap will cost, as compared with other gaps.
COST_PER_NEIGHBOR = -0.69
COST_OF_EVEN_LENGTH = 1.2
COST_PER_SPACING = 0.42

# The price of spending a card, which falls as the cards to spare for each empty cell rise.
PRICE_WITH_NONE_TO_SPARE = 3.56
PRICE_DECAY = 0.44
MOST_TO_SPARE = 4
OWN_SUPPLY = 2.63
RESERVE_PER_SEAT = 2.54
RESERVE_PER_EXPLORATION = 0.0

# The worth of a card in the hand.
WORTH_OF_SCARCITY = 0.74
WORTH_OF_FIT = 0.43
GOOD_FIT = 2.52
WORTH_OF_COMPASS = 500
WORTH_OF_WILD = 12
WORTH_OF_LATE_FINISH = 5.47
WORTH_OF_LAST_FINISH = 18.55
#: The share of a card's worth that counts for it when it stays in the hand, up to a limit.
KEPT_SHARE = 0.21
KEPT_LIMIT = 2.42

# The burden of an action, besides the cards that it spends.
IDLING = 1.75
IDLING_IN_CARDS = 3.56
FLIPPING = 1.79
CLEARING = -4.42
EXPLORING = -1.15
FEAR_OF_MONSTERS = 0.68

#: The worth that a seat gives up for the Start, for each card by which it is short of its share.
GENEROSITY = 1.81
