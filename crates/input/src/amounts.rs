//! Several amounts in one cell or flag, each with its name.

use crate::{Content, Value, numbers};

impl Value {
    /// A table's entries, or those of a text such as `iron=3000, crystal=1k` or `3 Laser + 1 Heavy armour`.
    ///
    /// `None` for anything else, such as a plain number.
    pub fn named_amounts(&self) -> Option<Vec<Self>> {
        let text = match &self.content {
            Content::Table(entries) => return Some(entries.clone()),
            Content::Text { text, .. } if numbers::read_decimal(text.trim()).is_err() => text,
            _ => return None,
        };
        let entry = |item: &str| {
            let (name, amount) = name_and_amount(item.trim())?;
            Some(Self { key: name.trim().into(), content: amount.trim().into(), ..self.clone() })
        };
        items(text).filter(|item| !item.trim().is_empty()).map(entry).collect()
    }
}

/// A comma between two digits is part of a number.
fn items(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let is_digit = |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(u8::is_ascii_digit);
    let is_end = move |at: &usize| match bytes.get(*at) {
        None | Some(b'+' | b';') => true,
        Some(b',') => !(is_digit(at.checked_sub(1)) && is_digit(Some(at + 1))),
        _ => false,
    };
    (0..=text.len()).filter(is_end).scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

fn name_and_amount(item: &str) -> Option<(&str, &str)> {
    let is_amount = |text: &str| numbers::read_decimal(text.trim()) != Err(numbers::Unreadable::NotANumber);
    let splits = || item.match_indices(' ').map(|(at, _)| item.split_at(at));
    let amount_first = || {
        let (amount, name) = splits().rfind(|(amount, _)| is_amount(amount))?;
        Some((name.trim().trim_start_matches("x ").trim_start_matches('×'), amount))
    };
    let named =
        item.split_once(['=', ':']).or_else(amount_first).or_else(|| splits().find(|(_, it)| is_amount(it)));
    named.filter(|(name, _)| name.chars().any(char::is_alphabetic))
}

#[test]
fn amounts_are_read_with_their_names_before_or_after_them() {
    let read = |text: &str| {
        let entries = Value::new("cost", text).named_amounts()?;
        Some(Vec::from_iter(entries.iter().map(|it| (it.key.clone(), it.whole(0..=u64::MAX).unwrap()))))
    };
    let texts = [
        "iron=3000,dark ether=1k",
        "3,000 iron, 1 000 dark ether",
        "iron 3000; dark ether: 1000",
        "3k iron + 1000 x dark ether",
    ];
    for text in texts {
        assert_eq!(read(text).unwrap(), [("iron".into(), 3000), ("dark ether".into(), 1000)], "{text}");
    }
    assert_eq!(["12k", "1 000", "1,500", "lots", "1,2,3"].map(read), [const { None }; 5]);
}
