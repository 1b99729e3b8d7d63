//! Where a planet is, and how far it is from another.

use diagnostic::{Diagnostic, quoted};
use input::readable;

use super::settings::Settings;

/// A galaxy, a system and a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Coordinates(pub(super) [u64; 3]);

readable!(Coordinates as String, |value| {
    let text = value.text()?;
    let parts = text
        .trim()
        .trim_matches(['[', ']'])
        .split(':')
        .map(|part| part.trim().parse::<u16>().ok().filter(|&it| it > 0));
    let parts = parts.map(|part| part.map(u64::from)).collect::<Option<Vec<_>>>();
    parts.and_then(|parts| parts.try_into().ok()).map(Self).ok_or_else(|| {
        Diagnostic::new(format!("{} cannot be read as coordinates", quoted(text)))
            .hint("write the galaxy, the system and the position, as in \"1:204:8\"")
    })
});

impl Coordinates {
    /// The galaxies, the systems and the positions between two. A circular server takes the shorter way round.
    pub(super) fn apart(self, other: Self, settings: &Settings) -> [u64; 3] {
        let rings = [
            settings.circular_galaxy.then_some(settings.galaxies.0),
            settings.circular_system.then_some(settings.systems.0),
            None,
        ];
        std::array::from_fn(|at| {
            let direct = self.0[at].abs_diff(other.0[at]);
            rings[at].filter(|&ring| ring > direct).map_or(direct, |ring| direct.min(ring - direct))
        })
    }

    pub(super) fn distance(self, other: Self, settings: &Settings) -> u64 {
        match self.apart(other, settings) {
            [0, 0, 0] => 5,
            [0, 0, positions] => 1000 + 5 * positions,
            [0, systems, _] => 2700 + 95 * systems,
            [galaxies, ..] => 20_000 * galaxies,
        }
    }
}
