//! The moves, and how the best one is chosen.

use lab_kit::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    Stand,
    Hit,
    Double,
    Split,
}

impl Move {
    pub(crate) fn name(self) -> Text {
        match self {
            Move::Stand => Text::new("stand", "停牌"),
            Move::Hit => Text::new("hit", "要牌"),
            Move::Double => Text::new("double", "加倍"),
            Move::Split => Text::new("split", "分牌"),
        }
    }
}

/// The worth of each move that one hand allows, assuming the best play afterwards.
#[derive(Debug, Clone, Copy)]
pub(super) struct Worths {
    pub(super) stand: f64,
    pub(super) hit: Option<f64>,
    pub(super) double: Option<f64>,
    pub(super) split: Option<f64>,
}

impl Worths {
    pub(super) const BUST: Worths = Worths {
        stand: 0.0,
        hit: None,
        double: None,
        split: None,
    };

    pub(super) fn moves(&self) -> impl Iterator<Item = (Move, f64)> + use<> {
        let all = [
            (Move::Stand, Some(self.stand)),
            (Move::Hit, self.hit),
            (Move::Double, self.double),
            (Move::Split, self.split),
        ];
        all.into_iter()
            .filter_map(|(action, worth)| Some((action, worth?)))
    }

    pub(super) fn best(&self) -> (Move, f64) {
        let better =
            |best: (Move, f64), other: (Move, f64)| if other.1 > best.1 { other } else { best };
        self.moves().fold((Move::Stand, self.stand), better)
    }

    /// Returns the worths of the same hand when it may not be split, and perhaps not doubled.
    pub(super) fn restricted(&self, may_double: bool) -> Worths {
        Worths {
            double: self.double.filter(|_| may_double),
            split: None,
            ..*self
        }
    }
}
