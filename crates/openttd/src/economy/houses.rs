//! Houses, and the passengers and mail that they make.

use dice::{Dice, Roll};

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
