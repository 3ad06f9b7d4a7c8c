//! The rule sets, kept as data.

use std::fmt::{self, Display, Formatter};
use std::iter::Sum;

use lab_cards::Rank;

/// A number of points. It is stored as a count of half points, so totals are exact and need no
/// floating-point numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points {
    halves: u32,
}

impl Points {
    const HALF: Points = Points { halves: 1 };

    const fn whole(points: u32) -> Points {
        Points { halves: 2 * points }
    }
}

// starter: omit
impl Points {
    pub(crate) const fn from_halves(halves: u32) -> Points {
        Points { halves }
    }

    pub(crate) const fn halves(self) -> u32 {
        self.halves
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        let halves = points.map(|points| points.halves).sum();
        Points { halves }
    }
}

/// Writes `16` or `16.5`.
impl Display for Points {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let half = if self.halves % 2 == 1 { ".5" } else { "" };
        write!(f, "{}{half}", self.halves / 2)
    }
}

/// The card values and limits of a game. The code that plays the game works with any rule set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    name: &'static str,
    /// The points of the jack, the queen and the king.
    court: [Points; 3],
    /// A total above this is bust.
    pub(crate) limit: Points,
    /// The dealer draws while the total is below this.
    pub(crate) dealer_stands: Points,
    pub(crate) most_cards: usize,
}

impl Rules {
    /// J, Q and K count 10 each.
    pub const TEN: Rules = Rules {
        name: "ten",
        court: [Points::whole(10); 3],
        limit: Points::whole(21),
        dealer_stands: Points::whole(16),
        most_cards: 5,
    };

    /// J, Q and K count 11, 12 and 13.
    pub const FACE: Rules = Rules {
        name: "face",
        court: [Points::whole(11), Points::whole(12), Points::whole(13)],
        ..Rules::TEN
    };

    /// J, Q and K count half a point each.
    pub const HALF: Rules = Rules {
        name: "half",
        court: [Points::HALF; 3],
        ..Rules::TEN
    };

    pub(crate) const ALL: [Rules; 3] = [Rules::TEN, Rules::FACE, Rules::HALF];

    /// Returns the points of a card of this `rank`.
    pub(crate) fn points(&self, rank: Rank) -> Points {
        // starter: hole points
        let [jack, queen, king] = self.court;
        match rank {
            Rank::Ace => Points::whole(1),
            Rank::Jack => jack,
            Rank::Queen => queen,
            Rank::King => king,
            // The rank with index 0 is the two.
            number => Points::whole(number.index() as u32 + 2),
        }
    }
}

/// Writes the name by which an input chooses this rule set.
impl Display for Rules {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
