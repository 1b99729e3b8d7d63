//! Figures and keys as a reader sees them.

/// A chance in percent, which is 0% or 100% only if it is exactly that.
pub fn percent(chance: f64) -> String {
    match chance {
        0.0 => "0%".into(),
        1.0 => "100%".into(),
        ..0.0005 => "<0.1%".into(),
        0.9995.. => ">99.9%".into(),
        _ => format!("{:.1}%", chance * 100.0),
    }
}

/// A key of a file or of JSON, as the heading of a column.
pub fn title(key: &str) -> String {
    let (first, rest) = key.split_at(key.ceil_char_boundary(1));
    first.to_uppercase() + &rest.replace('_', " ")
}
