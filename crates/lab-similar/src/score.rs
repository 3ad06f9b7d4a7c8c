//! Decides from what two programs share whether to report them. `docs/similarity.md` says how
//! these numbers were chosen. One statement brings a weight of about 2.

/// The similarity at which two long programs are reported.
const LEAST_SIMILARITY: f32 = 0.58;
/// Short programs are alike by chance, so they must be closer by this much divided by the
/// evidence. With an evidence below 18, no similarity is enough.
const CHANCE: f32 = 7.5;
/// Students who follow our hints write much the same code. A small exercise has about this much,
/// and it counts for the first of the credits. What goes beyond it counts for the second.
const SHORT_GUIDE: f32 = 50.0;
const GUIDED_CREDITS: [f32; 2] = [0.1, 0.4];
const GUIDED_EVIDENCE: f32 = 0.5;
/// The share of the larger program's extra code that counts against a pair.
const PADDING_COST: f32 = 0.1;
/// Extra code counts up to the size of the smaller program, or up to this size if that is more.
const SMALL_PROGRAM: f32 = 10.0;
/// How much similarity is lost if no name, string or comment is the same.
const REWORDING_COST: f32 = 0.03;

/// A sum of the weights of features, by where they are.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Amount {
    pub(crate) own_code: f32,
    /// In the functions that our hints explain.
    pub(crate) guided_code: f32,
    /// Names, strings and comments.
    pub(crate) wording: f32,
}

/// What two programs share.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Overlap {
    /// The whole of each program.
    pub(crate) sizes: [Amount; 2],
    pub(crate) shared: Amount,
    /// The same features, with a milder discount for being common.
    pub(crate) evidence: Amount,
}

impl Amount {
    fn code(self) -> f32 {
        self.own_code + self.guided_code
    }

    /// The same words support the same code, but prove nothing by themselves.
    fn wording_credit(self) -> f32 {
        self.wording.min(self.code())
    }
}

impl Overlap {
    /// Roughly the share of the smaller program that the larger has too. So adding code to a copy
    /// hardly helps the copier.
    pub(crate) fn similarity(&self) -> f32 {
        let Overlap { sizes, shared, .. } = *self;
        if shared.code() <= 0.0 {
            return 0.0;
        }
        let [one, other] = sizes.map(Amount::code);
        let smaller = one.min(other);
        let unshared = (smaller - shared.code()).max(0.0);
        let padding = (one - other).abs().min(smaller.max(SMALL_PROGRAM));
        let guided = GUIDED_CREDITS[0] * shared.guided_code.min(SHORT_GUIDE)
            + GUIDED_CREDITS[1] * (shared.guided_code - SHORT_GUIDE).max(0.0);
        let credit = shared.own_code + guided + shared.wording_credit();

        let wording = sizes[0].wording.max(sizes[1].wording);
        let reworded = (wording - shared.wording) / wording.max(f32::MIN_POSITIVE);
        credit / (credit + unshared + PADDING_COST * padding) * (1.0 - REWORDING_COST * reworded)
    }

    /// How much they share that few others have.
    fn evidence(&self) -> f32 {
        let all = self.evidence;
        all.own_code + GUIDED_EVIDENCE * all.guided_code + all.wording_credit()
    }

    pub(crate) fn is_suspicious(&self) -> bool {
        self.similarity() >= LEAST_SIMILARITY + CHANCE / self.evidence()
    }

    /// Whether they are so long and so close that it does not matter who else has the same code.
    pub(crate) fn is_unmistakable(&self) -> bool {
        self.similarity() >= 0.95 && self.evidence() >= 35.0
    }
}
