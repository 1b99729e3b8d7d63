//! Houses, and the passengers and mail that they make.

use dice::{Dice, Roll};

use super::scale;
use crate::Settings;

/// By type: population, mail, and the rating that its demolition needs and costs.
#[rustfmt::skip]
const HOUSES: [[u16; 3]; 110] = [
    [187, 70, 140], [85, 55, 130], [40, 20, 90], [5, 2, 230], [220, 85, 160],
    [220, 85, 160], [30, 12, 80], [140, 22, 150], [0, 22, 150], [0, 0, 40],
    [0, 0, 40], [0, 0, 75], [0, 0, 75], [150, 65, 110], [95, 48, 100],
    [95, 48, 100], [95, 48, 100], [130, 50, 150], [6, 10, 110], [110, 55, 110],
    [65, 5, 300], [0, 5, 300], [0, 5, 300], [0, 5, 300], [15, 6, 75],
    [12, 7, 75], [13, 8, 75], [100, 35, 100], [170, 50, 170], [100, 40, 135],
    [180, 64, 180], [35, 23, 230], [65, 5, 300], [0, 5, 300], [0, 5, 300],
    [0, 5, 300], [140, 65, 250], [15, 6, 75], [15, 6, 75], [35, 23, 230],
    [180, 5, 300], [0, 5, 300], [0, 5, 300], [0, 5, 300], [80, 20, 90],
    [80, 20, 90], [16, 6, 70], [16, 6, 70], [14, 6, 70], [14, 6, 70],
    [135, 60, 120], [135, 60, 120], [170, 70, 130], [170, 70, 130], [210, 80, 140],
    [210, 80, 140], [10, 5, 60], [10, 5, 60], [25, 20, 80], [25, 20, 80],
    [6, 2, 230], [6, 2, 230], [17, 7, 80], [17, 7, 80], [90, 45, 110],
    [90, 45, 110], [140, 25, 160], [0, 25, 160], [140, 25, 160], [0, 25, 160],
    [105, 50, 105], [105, 50, 105], [190, 75, 135], [190, 75, 135], [250, 60, 200],
    [0, 60, 200], [250, 60, 200], [0, 60, 200], [16, 6, 80], [16, 6, 80],
    [16, 5, 80], [7, 4, 30], [45, 15, 95], [8, 3, 200], [18, 7, 80],
    [90, 24, 95], [120, 25, 95], [250, 80, 140], [0, 80, 140], [80, 23, 95],
    [180, 90, 150], [8, 3, 200], [18, 5, 90], [7, 3, 50], [15, 6, 75],
    [17, 6, 75], [19, 6, 75], [21, 6, 75], [75, 20, 130], [35, 9, 80],
    [0, 0, 80], [85, 18, 130], [11, 3, 45], [10, 3, 45], [67, 22, 130],
    [86, 23, 130], [95, 28, 130], [30, 10, 70], [25, 8, 65], [18, 7, 95],
];

/// By type, in eighths: what it accepts of the [`TOWN_SLOTS`].
#[rustfmt::skip]
const ACCEPTS: [[u8; 4]; 110] = [
    [8, 3, 4, 0], [8, 3, 4, 0], [8, 3, 1, 0], [2, 0, 0, 0], [10, 4, 6, 0],
    [10, 4, 6, 0], [4, 1, 0, 0], [6, 1, 2, 0], [6, 1, 2, 0], [2, 0, 0, 0],
    [2, 0, 0, 0], [2, 0, 0, 0], [2, 0, 0, 0], [8, 2, 4, 0], [6, 2, 3, 0],
    [6, 2, 3, 0], [6, 2, 3, 0], [10, 3, 6, 0], [6, 3, 8, 0], [6, 2, 6, 0],
    [4, 0, 0, 0], [4, 0, 0, 0], [4, 0, 0, 0], [4, 0, 0, 0], [3, 1, 0, 0],
    [3, 1, 0, 0], [3, 1, 0, 0], [7, 2, 2, 0], [8, 3, 3, 0], [6, 2, 3, 0],
    [8, 3, 3, 0], [8, 2, 2, 0], [4, 0, 0, 0], [4, 0, 0, 0], [4, 0, 0, 0],
    [4, 0, 0, 0], [8, 3, 2, 0], [3, 1, 0, 1], [3, 1, 0, 1], [8, 2, 2, 0],
    [8, 2, 3, 0], [8, 2, 3, 0], [8, 2, 3, 0], [8, 2, 3, 0], [5, 2, 0, 2],
    [5, 2, 0, 2], [3, 1, 0, 2], [3, 1, 0, 2], [3, 1, 0, 2], [3, 1, 0, 2],
    [8, 3, 4, 0], [8, 3, 4, 0], [9, 3, 4, 0], [9, 3, 4, 0], [10, 3, 5, 0],
    [10, 3, 5, 0], [2, 1, 0, 1], [2, 1, 0, 1], [3, 1, 0, 1], [3, 1, 0, 1],
    [2, 0, 0, 0], [2, 0, 0, 0], [3, 1, 0, 1], [3, 1, 0, 1], [6, 2, 3, 0],
    [6, 2, 3, 0], [6, 1, 0, 3], [6, 1, 2, 0], [6, 1, 0, 3], [6, 1, 2, 0],
    [7, 2, 3, 0], [7, 2, 3, 0], [9, 3, 4, 0], [9, 3, 4, 0], [7, 2, 2, 0],
    [7, 2, 2, 0], [7, 2, 2, 0], [7, 2, 2, 0], [3, 1, 0, 2], [3, 1, 0, 2],
    [3, 1, 0, 2], [3, 1, 0, 1], [6, 2, 1, 0], [2, 0, 0, 0], [3, 1, 0, 2],
    [6, 2, 1, 0], [6, 2, 1, 0], [8, 3, 4, 0], [8, 3, 4, 0], [6, 2, 1, 0],
    [8, 3, 4, 0], [2, 0, 0, 0], [6, 2, 2, 0], [3, 1, 1, 0], [3, 1, 2, 0],
    [3, 1, 2, 0], [3, 1, 2, 0], [3, 1, 2, 0], [8, 4, 2, 0], [4, 1, 2, 0],
    [4, 1, 2, 0], [8, 4, 2, 0], [3, 1, 1, 0], [3, 1, 1, 0], [8, 4, 0, 4],
    [8, 4, 0, 4], [8, 4, 2, 0], [4, 1, 2, 0], [3, 1, 2, 0], [3, 2, 0, 4],
];

/// The slots of passengers, mail, goods or sweets, and food or fizzy drinks.
pub const TOWN_SLOTS: [u8; 4] = [0, 2, 5, 11];

/// One tile of a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House {
    /// Its people.
    pub population: u16,
    /// The same figure for its mail.
    pub mail: u16,
    /// The rating that its demolition needs and costs.
    pub penalty: u16,
}

impl House {
    /// The highest type.
    pub const LAST_TYPE: usize = HOUSES.len() - 1;

    /// The tile of a type, if there is such a type.
    pub fn of_type(id: usize) -> Option<Self> {
        HOUSES.get(id).map(|&[population, mail, penalty]| Self { population, mail, penalty })
    }

    /// Whether a type is a large building's second, third or fourth tile.
    pub fn is_further_tile(id: usize) -> bool {
        matches!(id, 8 | 21..=23 | 33..=35 | 41..=43 | 67 | 69 | 75 | 77 | 88 | 100)
    }

    /// Whether a station that covers tiles of these types accepts the cargo in a slot.
    pub fn accept(ids: &[usize], slot: u8) -> bool {
        Self::accept_without(ids, slot, 0)
    }

    /// The same, once so many of the tiles that accept the most are gone.
    pub fn accept_without(ids: &[usize], slot: u8, gone: usize) -> bool {
        let Some(column) = TOWN_SLOTS.iter().position(|&other| other == slot) else { return false };
        let mut eighths = Vec::from_iter(
            ids.iter().filter_map(|&id| ACCEPTS.get(id)).map(|eighths| u32::from(eighths[column])),
        );
        if gone > 0 {
            eighths.sort_unstable();
        }
        eighths.iter().rev().skip(gone).sum::<u32>() >= 8
    }

    /// What it offers in an average year of a game's books. Each offer is scaled and rounded by itself.
    pub fn yearly(self, slot: u8, generation: Generation, settings: &Settings) -> f64 {
        let size = i64::from([self.population, 0, self.mail].get(usize::from(slot)).copied().unwrap_or(0));
        let scaled = |offer: i64| scale::mean_batch(offer, settings.town_scale);
        let each_visit = match generation {
            Generation::Linear => {
                let tosses = (size + 7) / 8;
                let chances = (0..=tosses).scan(1.0 / (1_u64 << tosses) as f64, |chance, heads| {
                    Some(std::mem::replace(chance, *chance * (tosses - heads) as f64 / (heads + 1) as f64))
                });
                chances.zip(0..).map(|(chance, heads)| chance * scaled(heads)).sum()
            }
            Generation::Original => (0..size).map(|roll| scaled(roll / 8 + 1)).sum::<f64>() / 256.0,
        };
        each_visit * settings.ticks_a_year() / generation.period() as f64
    }
}

/// How houses make cargo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// In proportion to the square of their size.
    Original,
    /// In proportion to their size.
    Linear,
}

impl Generation {
    /// The one that a game has.
    pub fn of(settings: &Settings) -> Self {
        if settings.town_cargo == 1 { Self::Linear } else { Self::Original }
    }

    /// The ticks between a tile's offers.
    pub fn period(self) -> u64 {
        if self == Self::Linear { 1024 } else { 256 }
    }

    /// What a tile with this population, or this figure for mail, offers at one visit.
    pub fn offer(self, size: u16, dice: &mut Dice) -> u32 {
        match self {
            Self::Linear => (dice.word() & ((1 << size.div_ceil(8)) - 1)).count_ones(),
            Self::Original => {
                Some(dice.below(256) as u32).filter(|&roll| roll < size.into()).map_or(0, |roll| roll / 8 + 1)
            }
        }
    }
}
