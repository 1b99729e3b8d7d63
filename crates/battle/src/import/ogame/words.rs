//! What OGame calls things, in the languages of `names.txt`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use input::names;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::player::{ALLIANCE_CLASSES, CLASSES, RESEARCH};
use crate::{
    engine::Side,
    rules::ogame::{Catalogue, RESOURCES, Unit},
};

/// A name this much like a known one is a slip for it.
const SLIP_LIKENESS: f64 = 0.8;

/// Shorter names, such as the Romanian `RIP`, turn up within others by chance.
const LEAST_BYTES_WITHIN: usize = 6;

/// A part of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Resources,
    /// Its metal and crystal are not the planet's.
    Debris,
    Fleet,
    /// Its ships are in the dock, and do not fight.
    Repairs,
    Defence,
    Buildings,
    Research,
    Lifeforms,
    /// What the page has below a report.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    Unit(Unit),
    /// A key of `tech`.
    Tech(&'static str),
    /// A place in [`RESOURCES`].
    Resource(usize),
    AntiBallisticMissiles,
    InterplanetaryMissiles,
    SpaceDock,
    /// A building that only a moon has.
    MoonBuilding,
    /// Any other building or research.
    Level,
    Heading(Section),
    /// What follows is this side's.
    Side(Side),
    /// What follows is the player's name, which may be a ship's.
    Player,
    /// What follows is some other name.
    Label,
    /// The share of the resources that can be plundered.
    Loot,
    /// What a summary has in place of a figure that the probes missed.
    Unseen,
    /// Known, and of no use in a battle.
    Other,
}

/// A value of `class` or of `alliance_class`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Player(&'static str),
    Alliance(&'static str),
}

impl Meaning {
    fn of_key(key: &str) -> Self {
        let unit = Catalogue::V7.units().find(|unit| unit.key == key).map(Self::Unit);
        let tech = RESEARCH.into_iter().find(|&(_, tech)| tech == key).map(|(_, tech)| Self::Tech(tech));
        let resource = RESOURCES.iter().position(|&resource| resource == key).map(Self::Resource);
        unit.or(tech).or(resource).unwrap_or_else(|| match key {
            "anti_ballistic_missiles" => Self::AntiBallisticMissiles,
            "interplanetary_missiles" => Self::InterplanetaryMissiles,
            "space_dock" => Self::SpaceDock,
            "moon_building" => Self::MoonBuilding,
            "building" | "research" => Self::Level,
            "heading.resources" => Self::Heading(Section::Resources),
            "heading.debris" => Self::Heading(Section::Debris),
            "heading.fleet" => Self::Heading(Section::Fleet),
            "heading.repairs" => Self::Heading(Section::Repairs),
            "heading.defence" => Self::Heading(Section::Defence),
            "heading.buildings" => Self::Heading(Section::Buildings),
            "heading.research" => Self::Heading(Section::Research),
            "heading.lifeforms" => Self::Heading(Section::Lifeforms),
            "heading.end" => Self::Heading(Section::End),
            "attacker" => Self::Side(Side::Attacker),
            "defender" => Self::Side(Side::Defender),
            "player" => Self::Player,
            "label" => Self::Label,
            "loot" => Self::Loot,
            "unseen" => Self::Unseen,
            "other" => Self::Other,
            _ => unreachable!("names.txt has the unknown meaning {key}"),
        })
    }
}

/// As [`names::fold`], and without accents and apostrophes, which a player may not type.
pub(super) fn fold(name: &str) -> String {
    let plain = |c| match c {
        'ı' => 'i',
        'ς' => 'σ',
        'ł' => 'l',
        'ø' => 'o',
        _ => c,
    };
    let name = names::fold(name).replace('ß', "ss");
    name.nfd().filter(|&c| !is_combining_mark(c) && !"`'’".contains(c)).map(plain).collect()
}

/// Each meaning's key with each of its names.
pub(super) fn listed() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("names.txt").lines().filter(|line| !line.starts_with('#'));
    let entries = lines.filter_map(|line| line.split_once(" = "));
    entries.flat_map(|(key, names)| names.split(" | ").map(move |name| (key, name)))
}

/// The names, folded. A class may have a ship's name, so the classes are apart.
pub(crate) struct Words {
    /// Each as it is written, and what it means.
    meanings: IndexMap<String, (&'static str, Meaning)>,
    classes: IndexMap<String, Class>,
}

impl Words {
    pub(crate) fn all() -> &'static Self {
        static WORDS: LazyLock<Words> = LazyLock::new(Words::new);
        &WORDS
    }

    fn new() -> Self {
        let mut words = Self { meanings: IndexMap::new(), classes: IndexMap::new() };
        for (key, name) in listed() {
            let without_umlauts = name.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
            let among = |prefix, classes: [&'static str; 4]| {
                classes.into_iter().find(|&class| key.strip_prefix(prefix) == Some(class))
            };
            let class = among("class.", CLASSES).map(Class::Player);
            for folded in [fold(name), fold(&without_umlauts)] {
                match class.or(among("alliance.", ALLIANCE_CLASSES).map(Class::Alliance)) {
                    Some(class) => _ = words.classes.insert(folded, class),
                    None => _ = words.meanings.entry(folded).or_insert((name, Meaning::of_key(key))),
                }
            }
        }
        words
    }

    /// What a whole name means. A unit may be in the plural.
    pub(crate) fn meaning(&self, name: &str) -> Option<Meaning> {
        let name = fold(name);
        let of = |name: &str| self.meanings.get(name).map(|&(_, meaning)| meaning);
        let singulars = ["s", "e", "n", "en"].into_iter().filter_map(|ending| of(name.strip_suffix(ending)?));
        of(&name).or_else(|| singulars.into_iter().find(|meaning| matches!(meaning, Meaning::Unit(_))))
    }

    pub(super) fn class(&self, name: &str) -> Option<Class> {
        self.classes.get(&fold(name)).copied()
    }

    /// The name that this one is a slip for, among those whose meaning is `wanted`.
    pub(super) fn resembled(&self, name: &str, wanted: impl Fn(Meaning) -> bool) -> Option<&'static str> {
        let name = fold(name);
        // A slip leaves one end as it was, and that is much quicker to see.
        let has_like_end = |word: &str| {
            word.chars().take(2).eq(name.chars().take(2))
                || word.chars().rev().take(2).eq(name.chars().rev().take(2))
        };
        let is_candidate =
            |word: &str| 3 * word.len().abs_diff(name.len()) <= word.len() && has_like_end(word);
        let candidates = self.meanings.iter().filter(|(word, it)| wanted(it.1) && is_candidate(word));
        let scored = candidates.map(|(word, &(written, _))| (names::likeness(&name, word), written));
        let best = scored.filter(|&(score, _)| score >= SLIP_LIKENESS).min_by(|a, b| b.0.total_cmp(&a.0));
        best.map(|(_, written)| written)
    }

    /// The longest name of a unit within some words.
    pub(super) fn unit_within(&self, words: &str) -> Option<&'static str> {
        let words = fold(words);
        let is_within = |word: &str| word.len() >= LEAST_BYTES_WITHIN && words.contains(word);
        let units =
            self.meanings.iter().filter(|(word, it)| matches!(it.1, Meaning::Unit(_)) && is_within(word));
        units.max_by_key(|(word, _)| word.len()).map(|(_, &(written, _))| written)
    }
}
