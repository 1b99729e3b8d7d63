//! The names that the game makes up, in its default English.

use super::Spot;

/// The parts of a town's name: the shift of the bits that choose it, the choices that give nothing, and the others.
const PARTS: [(u32, usize, &str); 6] = [
    (0, 50, "Great |Little |New |Fort "),
    (4, 0, "Wr|B|C|Ch|Br|D|Dr|F|Fr|Fl|G|Gr|H|L|M|N|P|Pr|Pl|R|S|S|Sl|T|Tr|W"),
    (7, 0, "ar|a|e|in|on|u|un|en"),
    (10, 0, "n|ning|ding|d||t|fing"),
    (
        13,
        0,
        "ville|ham|field|ton|town|bridge|bury|wood|ford|hall|ston|way|stone|borough|ley|head|bourne|pool|worth|hill|\
         well|hattan|burg",
    ),
    (15, 60, "-on-sea| Bay| Market| Cross| Bridge| Falls| City| Ridge| Springs"),
];

const RESPELT: [(&str, &str); 10] = [
    ("Ce", "Ke"),
    ("Ci", "Ki"),
    ("Brar", "Over"),
    ("Cunt", "East"),
    ("Drar", "Quar"),
    ("Dreh", "Bash"),
    ("Frar", "Shor"),
    ("Grar", "Aber"),
    ("Slut", "Edin"),
    ("Wrar", "Inve"),
];

/// The patterns of stations' names, with `@` for the town, and the id of the first in each list.
const PATTERNS: [(i64, &str); 2] = [
    (
        0x6006,
        "@|@ North|@ South|@ East|@ West|@ Central|@ Transfer|@ Halt|@ Valley|@ Heights|@ Woods|@ Lakeside|\
         @ Exchange|@ Airport|@ Oilfield|@ Mines|@ Docks",
    ),
    (0x6020, "@ Annexe|@ Sidings|@ Branch|Upper @|Lower @|@ Heliport|@ Forest"),
];

/// The name that a seed gives in the style English (Original).
pub(crate) fn english(seed: u32) -> String {
    let part = |(shift, blanks, choices): (u32, usize, &'static str)| {
        let range = blanks + choices.split('|').count();
        let choice = (usize::from((seed >> shift) as u16) * range) >> 16;
        choices.split('|').nth(choice.checked_sub(blanks)?)
    };
    let name: String = PARTS.into_iter().filter_map(part).collect();
    RESPELT.iter().find_map(|(old, new)| Some(format!("{new}{}", name.strip_prefix(old)?))).unwrap_or(name)
}

/// What stands for a name that cannot be worked out.
pub(super) fn by_tile(kind: &str, spot: Spot) -> String {
    format!("{} at {spot}", capitalised(kind))
}

pub(super) fn station(pattern: i64, town: &str, id: usize) -> String {
    let listed =
        |&(first, list): &(i64, &'static str)| list.split('|').nth((pattern - first).try_into().ok()?);
    PATTERNS
        .iter()
        .find_map(listed)
        .map_or_else(|| format!("{town} Station #{id}"), |name| name.replace('@', town))
}

pub(super) fn industry(kind: &str, town: &str) -> String {
    format!("{town} {}", capitalised(kind))
}

fn capitalised(words: &str) -> String {
    words.split(' ').map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>().join(" ")
}
