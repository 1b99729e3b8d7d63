//! The cargoes of each climate.

use diagnostic::{Diagnostic, Result};
use input::names;

use crate::Climate;

/// A cargo, as one climate has it.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Cargo {
    /// Its four letters.
    pub label: &'static str,
    /// Its English name.
    pub name: &'static str,
    climates: &'static str,
    /// Its number in its climate.
    pub slot: u8,
    /// What its payment is worked out from, without inflation.
    pub price: i64,
    /// The periods of 2.5 days for which it keeps its worth, and for which it then loses it slowly.
    pub periods: [i64; 2],
    /// Sixteenths of a tonne a unit.
    pub weight: i64,
}

/// Cargoes of one game differ in their slots, and comparing only those keeps loading quick.
impl PartialEq for Cargo {
    fn eq(&self, other: &Self) -> bool {
        self.slot == other.slot
    }
}

const fn cargo(
    label: &'static str,
    name: &'static str,
    climates: &'static str,
    slot: u8,
    price: i64,
    periods: [i64; 2],
    weight: i64,
) -> Cargo {
    Cargo { label, name, climates, slot, price, periods, weight }
}

static CARGOES: [Cargo; 33] = [
    cargo("PASS", "Passengers", "TASY", 0, 3185, [0, 24], 1),
    cargo("COAL", "Coal", "TA", 1, 5916, [7, 255], 16),
    cargo("MAIL", "Mail", "TASY", 2, 4550, [20, 90], 4),
    cargo("OIL_", "Oil", "TA", 3, 4437, [25, 255], 16),
    cargo("OIL_", "Oil", "S", 3, 4892, [25, 255], 16),
    cargo("LVST", "Livestock", "TA", 4, 4322, [4, 18], 3),
    cargo("GOOD", "Goods", "TAS", 5, 6144, [5, 28], 8),
    cargo("GRAI", "Grain", "T", 6, 4778, [4, 40], 16),
    cargo("WHEA", "Wheat", "A", 6, 4778, [4, 40], 16),
    cargo("MAIZ", "Maize", "S", 6, 4322, [4, 40], 16),
    cargo("WOOD", "Wood", "TA", 7, 5005, [15, 255], 16),
    cargo("WOOD", "Wood", "S", 7, 7964, [15, 255], 16),
    cargo("IORE", "Iron ore", "T", 8, 5120, [9, 255], 16),
    cargo("STEL", "Steel", "T", 9, 5688, [7, 255], 16),
    cargo("VALU", "Valuables", "T", 10, 7509, [1, 32], 2),
    cargo("PAPR", "Paper", "A", 9, 5461, [7, 60], 16),
    cargo("GOLD", "Gold", "A", 10, 5802, [10, 40], 8),
    cargo("FOOD", "Food", "AS", 11, 5688, [0, 30], 16),
    cargo("RUBR", "Rubber", "S", 1, 4437, [2, 20], 16),
    cargo("FRUT", "Fruit", "S", 4, 4209, [0, 15], 16),
    cargo("CORE", "Copper ore", "S", 8, 4892, [12, 255], 16),
    cargo("WATR", "Water", "S", 9, 4664, [20, 80], 16),
    cargo("DIAM", "Diamonds", "S", 10, 5802, [10, 255], 2),
    cargo("SUGR", "Sugar", "Y", 1, 4437, [20, 255], 16),
    cargo("TOYS", "Toys", "Y", 3, 5574, [25, 255], 2),
    cargo("BATT", "Batteries", "Y", 4, 4322, [2, 30], 4),
    cargo("SWET", "Sweets", "Y", 5, 6144, [8, 40], 5),
    cargo("TOFF", "Toffee", "Y", 6, 4778, [14, 60], 16),
    cargo("COLA", "Cola", "Y", 7, 4892, [5, 75], 16),
    cargo("CTCD", "Candyfloss", "Y", 8, 5005, [10, 25], 16),
    cargo("BUBL", "Bubbles", "Y", 9, 5077, [20, 80], 1),
    cargo("PLST", "Plastic", "Y", 10, 4664, [30, 255], 16),
    cargo("FZDR", "Fizzy drinks", "Y", 11, 6250, [30, 50], 2),
];

impl Cargo {
    /// Passengers, who are in every climate.
    pub const PASSENGERS: Self = CARGOES[0];
    /// Mail, which is too.
    pub const MAIL: Self = CARGOES[2];

    /// Those of a climate.
    pub fn all(climate: Climate) -> impl Iterator<Item = Self> + Clone {
        CARGOES.iter().copied().filter(move |cargo| climate.is_among(cargo.climates))
    }

    /// The cargo with this name or label.
    pub fn named(typed: &str, climate: Climate) -> Result<Self> {
        let folded = names::fold(typed);
        let is_it = |cargo: &Self| {
            [cargo.label, cargo.name, cargo.name.trim_end_matches('s')].map(names::fold).contains(&folded)
        };
        Self::all(climate).find(is_it).ok_or_else(|| match CARGOES.iter().find(|cargo| is_it(cargo)) {
            Some(cargo) => {
                Diagnostic::new(format!("there is no {} in the {climate} climate", cargo.name.to_lowercase()))
                    .hint(format!("its climates are: {}", Climate::list(cargo.climates)))
            }
            None => names::unknown(
                "cargo",
                typed,
                &Self::all(climate).map(|cargo| cargo.name).collect::<Vec<_>>(),
            ),
        })
    }

    /// What takes the place of a label in a climate: grain's is wheat in the arctic.
    pub(crate) fn standing_for(label: &str, climate: Climate) -> Option<Self> {
        let slot = CARGOES.iter().find(|cargo| cargo.label == label)?.slot;
        Self::all(climate).find(|cargo| cargo.slot == slot)
    }

    /// Whether it is neither passengers nor mail.
    pub fn is_freight(self) -> bool {
        self != Self::PASSENGERS && self != Self::MAIL
    }
}
