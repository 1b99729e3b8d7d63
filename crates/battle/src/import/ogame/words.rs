//! What OGame's reports call things. A language is one more table.

use indexmap::IndexMap;
use input::names;

use crate::{
    engine::Side,
    import::found::TECH_KEYS,
    rules::ogame::{Catalogue, RESOURCES, Unit},
};

/// A part of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Fleet,
    Defence,
    Research,
    /// Its metal and crystal are not the planet's.
    Debris,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    Unit(Unit),
    /// A key of `tech`.
    Tech(&'static str),
    /// A place in [`RESOURCES`].
    Resource(usize),
    Heading(Section),
    /// What follows is this side's.
    Side(Side),
    /// What follows is somebody's name, which may be a ship's.
    Label,
    /// The share of the resources that can be plundered.
    Loot,
    /// Known, and of no use in a battle.
    Other,
}

/// Names are set off by commas, and other spellings of one by bars.
struct Language {
    /// In the catalogue's order.
    units: &'static str,
    techs: &'static str,
    resources: &'static str,
    /// In the order of [`Section`].
    headings: &'static str,
    /// The attacker, and the defender.
    sides: &'static str,
    labels: &'static str,
    loot: &'static str,
    /// What a part says when the probes could not see it.
    unseen: &'static str,
    others: &'static str,
}

const LANGUAGES: [Language; 2] = [
    Language {
        // The catalogue's keys are the English names.
        units: "",
        techs: "Weapons Technology|Weapons, Shielding Technology|Shielding|Shields, Armour Technology|Armor Technology|Armour|Armor",
        resources: "Metal, Crystal, Deuterium",
        headings: "Fleets|Fleet|Ships, Defence|Defense|Defences|Defenses, Research, Debris Field, \
            Resources|Buildings|Building|Facilities|Lifeform Buildings|Lifeform Research",
        sides: "Attacker|Attackers|Attacking Fleet, Defender|Defenders|Defending Fleet",
        labels: "Player, Planet, Moon, Alliance, From, Class",
        loot: "Loot",
        unseen: "unable to retrieve",
        others: "Energy, Food, Population, Dark Matter, Anti-Ballistic Missiles, Anti-Ballistic Missile, \
            Interplanetary Missiles, Interplanetary Missile, Metal Mine, Crystal Mine, Deuterium Synthesizer, Solar Plant, \
            Fusion Reactor, Robotics Factory, Nanite Factory, Shipyard, Metal Storage, Crystal Storage, Deuterium Tank, \
            Research Lab, Terraformer, Alliance Depot, Missile Silo, Space Dock, Lunar Base, Sensor Phalanx, Jump Gate, \
            Espionage Technology, Computer Technology, Energy Technology, Hyperspace Technology, Laser Technology, \
            Ion Technology, Plasma Technology, Graviton Technology, Combustion Drive, Impulse Drive, Hyperspace Drive, \
            Astrophysics, Intergalactic Research Network, Chance of counter-espionage, Activity",
    },
    Language {
        units: "Kleiner Transporter, Großer Transporter, Leichter Jäger, Schwerer Jäger, Kreuzer, Schlachtschiff, \
            Kolonieschiff, Recycler, Spionagesonde, Bomber, Solarsatellit, Zerstörer, Todesstern, Schlachtkreuzer, Crawler, \
            Reaper, Pathfinder, Raketenwerfer, Leichtes Lasergeschütz, Schweres Lasergeschütz, Gaußkanone, Ionengeschütz, \
            Plasmawerfer, Kleine Schildkuppel, Große Schildkuppel",
        techs: "Waffentechnik|Waffen, Schildtechnik|Schilde, Raumschiffpanzerung|Panzerung",
        resources: "Metall, Kristall, Deuterium",
        headings: "Flotten|Flotte|Schiffe, Verteidigung, Forschung, Trümmerfeld, Rohstoffe|Gebäude",
        sides: "Angreifer, Verteidiger",
        labels: "Spieler, Planet, Mond, Allianz, Von, Klasse",
        loot: "Beute",
        unseen: "keine verlässlichen",
        others: "Energie, Nahrung, Bevölkerung, Dunkle Materie, Abfangrakete, Interplanetarrakete, Metallmine, Kristallmine, \
            Deuterium-Synthetisierer, Solarkraftwerk, Fusionskraftwerk, Roboterfabrik, Nanitenfabrik, Raumschiffswerft, \
            Raumschiffwerft, Metallspeicher, Kristallspeicher, Deuteriumtank, Forschungslabor, Allianzdepot, Raketensilo, \
            Raumdock, Mondbasis, Sensorphalanx, Sprungtor, Spionagetechnik, Computertechnik, Energietechnik, \
            Hyperraumtechnik, Lasertechnik, Ionentechnik, Plasmatechnik, Gravitonforschung, Verbrennungstriebwerk, \
            Impulstriebwerk, Hyperraumantrieb, Astrophysik, Intergalaktisches Forschungsnetzwerk, \
            Chance auf Spionageabwehr, Aktivität",
    },
];

/// As [`names::fold`], and with German's letters as they are typed without them.
fn fold(name: &str) -> String {
    [('ß', "ss"), ('ä', "ae"), ('ö', "oe"), ('ü', "ue")]
        .iter()
        .fold(names::fold(name), |name, &(letter, plain)| name.replace(letter, plain))
}

/// Each name folded, as it is written, and what it means.
pub(crate) struct Words(IndexMap<String, (&'static str, Meaning)>);

pub(super) fn tells_of_too_few_probes(line: &str) -> bool {
    let line = line.to_lowercase();
    LANGUAGES.iter().any(|language| line.contains(language.unseen))
}

impl Words {
    pub(crate) fn all() -> &'static Self {
        static WORDS: std::sync::LazyLock<Words> = std::sync::LazyLock::new(Words::new);
        &WORDS
    }

    fn new() -> Self {
        let mut words: Vec<_> =
            Catalogue::V7.units().map(|unit| (fold(unit.key), unit.key, Meaning::Unit(unit))).collect();
        let mut add = |list: &'static str, meanings: &mut dyn Iterator<Item = Meaning>| {
            for (names, meaning) in list.split_terminator(", ").zip(meanings) {
                words.extend(names.split('|').map(|name| (fold(name), name, meaning)));
            }
        };
        let parts = [Section::Fleet, Section::Defence, Section::Research, Section::Debris, Section::Other];
        for language in LANGUAGES {
            add(language.units, &mut Catalogue::V7.units().map(Meaning::Unit));
            add(language.techs, &mut TECH_KEYS.into_iter().map(Meaning::Tech));
            add(language.resources, &mut (0..RESOURCES.len()).map(Meaning::Resource));
            add(language.headings, &mut parts.into_iter().map(Meaning::Heading));
            add(language.sides, &mut Side::BOTH.into_iter().map(Meaning::Side));
            add(language.labels, &mut std::iter::repeat(Meaning::Label));
            add(language.loot, &mut std::iter::once(Meaning::Loot));
            add(language.others, &mut std::iter::repeat(Meaning::Other));
        }
        Self(words.into_iter().map(|(word, written, meaning)| (word, (written, meaning))).collect())
    }

    /// What a whole name means. A unit may be in the plural.
    pub(crate) fn meaning(&self, name: &str) -> Option<Meaning> {
        let name = fold(name);
        let of = |name: &str| self.0.get(name).map(|&(_, meaning)| meaning);
        let singulars = ["s", "e", "n", "en"].into_iter().filter_map(|ending| of(name.strip_suffix(ending)?));
        of(&name).or_else(|| singulars.into_iter().find(|meaning| matches!(meaning, Meaning::Unit(_))))
    }

    /// The unit, research or resource that a name is a slip for, or the unit whose name it holds.
    pub(super) fn resembled(&self, name: &str) -> Option<&'static str> {
        let name: String = fold(name).chars().take(80).collect();
        let likeness = |word: &str, meaning| match meaning {
            Meaning::Unit(_) if name.contains(word) => 0.8 + word.len() as f64 / 1000.0,
            Meaning::Unit(_) | Meaning::Tech(_) | Meaning::Resource(_) => names::likeness(&name, word),
            _ => 0.0,
        };
        let scored = self.0.iter().map(|(word, (written, meaning))| (likeness(word, *meaning), *written));
        scored
            .filter(|&(score, _)| score >= 0.8)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, written)| written)
    }
}
