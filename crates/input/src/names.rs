//! Matching the names that people type against the ones a game has.

use diagnostic::{Code, Diagnostic, quoted};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A name without its case, spaces, hyphens and underscores.
pub fn fold(name: &str) -> String {
    name.nfkc().filter(|&c| !c.is_whitespace() && c != '-' && c != '_').flat_map(char::to_lowercase).collect()
}

/// Whether a typed key is this one, in any case and with spaces or hyphens for underscores.
pub fn same_key(typed: &str, key: &str) -> bool {
    let plain = |byte: u8| if byte == b'-' || byte == b' ' { b'_' } else { byte.to_ascii_lowercase() };
    typed.trim().bytes().map(plain).eq(key.bytes().map(plain))
}

/// A key of a file or of JSON, as the heading of a column.
pub fn title(key: &str) -> String {
    let (first, rest) = key.split_at(key.ceil_char_boundary(1));
    first.to_uppercase() + &rest.replace('_', " ")
}

/// How alike two folded names are, from 0 to 1.
pub fn likeness(a: &str, b: &str) -> f64 {
    strsim::normalized_damerau_levenshtein(a, b)
}

/// The known name that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = fold(typed).chars().take(80).collect();
    let score = |name: &str| {
        let name = fold(name);
        let part_of = typed.len().min(name.len()) >= 3 && (name.contains(&typed) || typed.contains(&name));
        likeness(&typed, &name).max(if part_of { 0.55 } else { 0.0 })
    };
    let scored = known.into_iter().map(|name| (score(name), name)).filter(|&(score, _)| score >= 0.5);
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}

/// The error for a name that is none of the `known` ones. `what` is their kind, such as "unit".
pub fn unknown(what: &str, typed: &str, known: &[&str]) -> Diagnostic {
    let hint = match nearest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.len() > 30 => format!("known ones include `{}`", known[..12].join("`, `")),
        None => format!("use one of `{}`", known.join("`, `")),
    };
    Diagnostic::new(format!("unknown {what} {}", quoted(typed))).code(Code::UnknownName).hint(hint)
}

fn without_accents(name: &str) -> String {
    name.nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// The choice that `typed` names, with or without its accents.
pub fn choose<T: Clone>(what: &str, typed: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
    let folded = fold(typed);
    let found = choices.iter().find(|(name, _)| fold(name) == folded).or_else(|| {
        choices.iter().find(|(name, _)| without_accents(&fold(name)) == without_accents(&folded))
    });
    let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>();
    found.map(|(_, choice)| choice.clone()).ok_or_else(|| unknown(what, typed, &names()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_whatever_their_case_and_separators() {
        for typed in ["Light Fighter", "light-fighter", "LIGHT_FIGHTER", " light\u{a0}fighter "] {
            assert_eq!(choose("unit", typed, &[("cruiser", 1), ("light_fighter", 2)]), Ok(2));
        }
    }

    #[test]
    fn a_slip_gets_the_nearest_name_and_nonsense_gets_none() {
        let known = ["cruiser", "battlecruiser", "hull"];
        assert_eq!(nearest("crusier", known), Some("cruiser"));
        assert_eq!(nearest("hul", known), Some("hull"));
        assert_eq!(nearest("xyzzy", known), None);
    }
}
