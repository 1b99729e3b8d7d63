//! The lines that give the player's class and the alliance's.

use crate::import::ogame::words::{Class, Words, fold};

/// The word for a class, or its start, in the game's languages. Folded.
const CLASS_STEMS: [&str; 12] = [
    "clas",
    "klas",
    "класс",
    "sinif",
    "trida",
    "trieda",
    "osztaly",
    "luokka",
    "κλαση",
    "razred",
    "クラス",
    "職業",
];

/// The same for an alliance.
const ALLIANCE_STEMS: [&str; 12] = [
    "allia",
    "alia",
    "allea",
    "sojusz",
    "альянс",
    "ittifak",
    "szovet",
    "savez",
    "zavez",
    "συμμαχ",
    "同盟",
    "聯盟",
];

/// The first word of a value that says that there is no class. Folded.
const NONE: [&str; 16] = [
    "no", "none", "keine", "aucune", "pas", "sin", "ninguna", "nessuna", "sem", "nenhuma", "geen", "brak",
    "nie", "ingen", "нет", "nincs",
];

fn has_any(text: &str, stems: &[&str]) -> bool {
    text.split_whitespace().map(fold).any(|word| stems.iter().any(|stem| word.contains(stem)))
}

/// Whether a line is only a label such as `Class:`, whose value is on the next.
pub(super) fn is_bare_label(line: &str) -> bool {
    line.trim_end().strip_suffix([':', '：']).is_some_and(|label| has_any(label, &CLASS_STEMS))
}

fn first_named(words: &str) -> Option<Class> {
    words.split(|c: char| c.is_whitespace() || ".,()".contains(c)).find_map(|word| Words::all().class(word))
}

/// The class after a label that says that one follows.
fn labelled(label: &str, value: &str) -> Option<Class> {
    let is_alliances = has_any(label, &ALLIANCE_STEMS);
    let named = first_named(value).filter(|class| !is_alliances || matches!(class, Class::Alliance(_)));
    // As in "No class selected". The last word may be the next label.
    let before_last = value.trim().rsplit_once(' ').map_or(value, |(before, _)| before);
    let is_none = has_any(before_last, &CLASS_STEMS)
        || value.split_whitespace().next().is_some_and(|word| NONE.contains(&&*fold(word)));
    named.or(is_none.then_some(if is_alliances { Class::Alliance("none") } else { Class::Player("none") }))
}

/// The classes that a line gives, with `None` for each that is not known.
pub(super) fn read(line: &str) -> Vec<Option<Class>> {
    let words = Words::all();
    let parts = Vec::from_iter(line.split([':', '：']));
    let is_labelled = |&(index, pair): &(usize, &[&str])| {
        // What stands between two colons is one's value, and then the next one's label.
        let label = if index == 0 { pair[0] } else { pair[0].split_whitespace().last().unwrap_or_default() };
        !pair[1].trim_start().starts_with(|c: char| c.is_ascii_digit()) && has_any(label, &CLASS_STEMS)
    };
    let classes =
        parts.windows(2).enumerate().filter(is_labelled).map(|(_, pair)| labelled(pair[0], pair[1]));
    let classes = Vec::from_iter(classes);
    match parts[..] {
        _ if !classes.is_empty() => classes,
        [whole] if has_any(whole, &CLASS_STEMS) && !whole.contains(|c: char| c.is_ascii_digit()) => {
            vec![first_named(whole)]
        }
        [label @ value] | [label, value] if words.meaning(label).is_none() => {
            Vec::from_iter(words.class(value).map(Some))
        }
        _ => Vec::new(),
    }
}
